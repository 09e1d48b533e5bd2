package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Says that nobody can tell when a field is written or a method is run, so any initialiser may do so at build time. */
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface Cache {}
