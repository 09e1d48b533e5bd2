package cortado.runtime.internal;

import cortado.runtime.invoke.LookupPatch;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.lang.reflect.Field;

/** {@code sun.misc.Unsafe} passes its calls on. They are inlined, so that a constant offset becomes a plain access. */
@Patch("sun/misc/Unsafe")
@Inline
final class PublicUnsafe {
    @Redirect("jdk/internal/misc/Unsafe")
    @Inline
    static long objectFieldOffset(UnsafePatch unsafe, Field field) {
        FieldOffsets.exposeToApplication();
        return unsafe.objectFieldOffset(field);
    }

    @Redirect("jdk/internal/misc/Unsafe")
    @Inline
    static long staticFieldOffset(UnsafePatch unsafe, Field field) {
        FieldOffsets.exposeToApplication();
        LookupPatch.refuseUnsetTrustedLookup(field);
        return unsafe.staticFieldOffset(field);
    }

    /** It would walk the stack to warn that these methods are going away. */
    @Replace
    @Jdk(since = 23)
    private static void beforeMemoryAccess() {}
}
