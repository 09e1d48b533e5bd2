package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Limits a patch, or one member of it, to a range of JDK feature versions. */
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Jdk {
    int since() default 0;

    /** The last version that it applies to. */
    int until() default Integer.MAX_VALUE;
}
