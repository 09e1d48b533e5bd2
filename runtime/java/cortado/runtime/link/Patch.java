package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Merges a class into one of the JDK's. Wherever the runtime names the patch class, it means the target.
 *
 * <p>A member marked {@link Alias}, {@link Replace} or {@link Original} must match one of the target's by name and
 * descriptor; any other is added to the target. A patch has no initialisers and no lambdas. A tag such as
 * {@link Inline} on the class goes for every method of the target.
 */
@Target(ElementType.TYPE)
public @interface Patch {
    /** The target's internal name. */
    String value();
}
