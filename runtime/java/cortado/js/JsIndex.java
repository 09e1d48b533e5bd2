package cortado.js;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes a native method of a view read {@code object[key]}, or write it if the method has a second parameter. */
@Documented
@Target(ElementType.METHOD)
public @interface JsIndex {}
