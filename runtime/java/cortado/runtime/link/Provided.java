package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks a field of {@code Class} that the compiler fills, if the program reads it. */
@Target(ElementType.FIELD)
public @interface Provided {}
