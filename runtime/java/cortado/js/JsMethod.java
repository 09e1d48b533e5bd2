package cortado.js;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes a native method of a view call a JavaScript method of another name. */
@Documented
@Target(ElementType.METHOD)
public @interface JsMethod {
    /** The name in JavaScript. */
    String value();
}
