package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** At build time the compiler answers calls of this method itself. The method's code is for run time. */
@Target(ElementType.METHOD)
public @interface BuildTime {
    /** The service, as the linker's table of services names it. */
    String value();
}
