package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Runs a call whose arguments are all constants at build time. The result must depend on them alone. */
@Target(ElementType.METHOD)
public @interface Fold {}
