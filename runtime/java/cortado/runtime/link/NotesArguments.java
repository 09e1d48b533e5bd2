package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Has each call of a virtual method first pass its arguments to the class's static method {@code noteArguments}. With
 * {@link Fold} on that, the runtime sees each caller's constants, which {@link Inline} cannot show for such a method.
 */
@Target(ElementType.METHOD)
public @interface NotesArguments {}
