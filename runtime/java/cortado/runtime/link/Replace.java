package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Replaces the code of the target's method. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Replace {
    /** The method's name, if Java cannot declare it: {@code <clinit>}, or a final method of {@code Object}. */
    String value() default "";
}
