package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Limits a patch to programs that have threads. It goes on top of all others, and may replace what they add. */
@Target(ElementType.TYPE)
public @interface WithThreads {}
