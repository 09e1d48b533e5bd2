package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Has the target's own code call this static method in place of another class's method of this name and type. The
 * receiver, if there is one, becomes the first argument.
 */
@Target(ElementType.METHOD)
public @interface Redirect {
    /** The other class's internal name. */
    String value();
}
