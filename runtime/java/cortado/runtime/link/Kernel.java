package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Does the work of code that the compiler cannot see. So it counts as hot, and so does each case of its switches. */
@Target(ElementType.METHOD)
public @interface Kernel {}
