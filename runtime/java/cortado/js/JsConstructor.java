package cortado.js;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Makes {@code new} with this constructor of a view call the constructor of its {@link JsClass}. Without one, it makes
 * an empty object. The body is ignored.
 */
@Documented
@Target(ElementType.CONSTRUCTOR)
public @interface JsConstructor {}
