package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Leaves a patch out at {@code -Os}, since all it does is trade size for speed. */
@Target(ElementType.TYPE)
public @interface ForSpeed {}
