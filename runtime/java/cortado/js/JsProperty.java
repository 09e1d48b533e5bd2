package cortado.js;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Makes a native method of a view read a property, or write it if the method has a parameter. A method that writes
 * returns {@code void}, or the view itself.
 */
@Documented
@Target(ElementType.METHOD)
public @interface JsProperty {
    /** The name in JavaScript. The default is that of the method. */
    String value() default "";
}
