package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Gives this native method the code that earlier patches have left in a method of the target, so that a replacement
 * can wrap it. It must be declared before the replacement.
 */
@Target(ElementType.METHOD)
public @interface Previous {
    /** That method's name. */
    String value();
}
