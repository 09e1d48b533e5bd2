package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Says that an array never changes once it is stored in this field, so any initialiser may read it at build time. */
@Target(ElementType.FIELD)
public @interface Frozen {}
