package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Keeps a method from running at build time. On a final field, says that it changes all the same. */
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface RunTimeOnly {}
