package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Limits a patch to programs that have no threads. */
@Target(ElementType.TYPE)
public @interface WithoutThreads {}
