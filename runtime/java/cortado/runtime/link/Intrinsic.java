package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes a native method one operation of the IR. It checks nothing, not even for null. */
@Target(ElementType.METHOD)
public @interface Intrinsic {
    /** The operation, as the linker's table of intrinsics names it. */
    String value();
}
