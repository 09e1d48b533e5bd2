package cortado.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Adds the fields and methods of a class to another, whose methods of the same signatures give way.
 *
 * <p>A field or native method that the target has already only declares it. Constructors and initialisers are ignored.
 */
@Target(ElementType.TYPE)
public @interface Partial {
    /** The target, such as {@code a/B}. */
    String value();
}
