package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Limits a patch to programs that can define classes. It goes on top of all others, even those for threads. */
@Target(ElementType.TYPE)
public @interface ForDefinedClasses {}
