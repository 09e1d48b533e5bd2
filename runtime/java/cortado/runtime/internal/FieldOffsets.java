package cortado.runtime.internal;

import cortado.runtime.Stage;
import cortado.runtime.Unsupported;
import cortado.runtime.invoke.FieldBits;
import cortado.runtime.invoke.VariableHandle;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The offsets that {@code Unsafe} hands out for fields. */
final class FieldOffsets {
    /** Beyond the end of any array. */
    private static final long FIRST = 1L << 40;

    /** Far enough apart that arithmetic on the offset of a field does not give that of another. */
    private static final int SPACING = 1 << 20;

    private static VarHandle[] handles = {};

    /** Only the class path reads a field as another type. Until it asks for an offset, that code is not linked. */
    private static boolean areKnownToApplication;

    private FieldOffsets() {}

    @Cache
    static void exposeToApplication() {
        areKnownToApplication = true;
    }

    @Fold
    static long of(Class<?> holder, String name) {
        VarHandle handle = VariableHandle.ofField(holder, name, true);
        if (handle == null) {
            throw new InternalError(name);
        }
        return of(handle);
    }

    @Cache
    static long of(VarHandle handle) {
        int index = 0;
        while (index < handles.length && !handles[index].equals(handle)) {
            index++;
        }
        if (index == handles.length) {
            handles = Arrays.copyOf(handles, index + 1);
            handles[index] = handle;
        }
        return FIRST + (long) index * SPACING;
    }

    @Fold
    static VarHandle at(long offset) {
        if (offset % SPACING != 0) {
            throw Unsupported.feature("arithmetic on the offsets that Unsafe gives for fields");
        }
        return handles[(int) ((offset - FIRST) / SPACING)];
    }

    /** A handle for an access of this primitive type, which may not be that of the field. */
    @Fold
    static VarHandle at(long offset, Class<?> type) {
        VarHandle field = at(offset);
        boolean mayDiffer = areKnownToApplication || Stage.isBuildTime();
        return mayDiffer && field.varType() != type ? FieldBits.of(field, type) : field;
    }

    /** Either test alone would do. The analysis may know the holder's class, or the offset. */
    @Inline
    static boolean isField(Object holder, long offset) {
        return offset >= FIRST && !ArrayMemory.isArray(holder);
    }
}
