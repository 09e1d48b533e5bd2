package cortado.runtime.internal;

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

    private static VarHandle[] handles = {};

    private FieldOffsets() {}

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
        return FIRST + index;
    }

    @Fold
    static VarHandle at(long offset) {
        return handles[(int) (offset - FIRST)];
    }

    /** Either test alone would do. The analysis may know the holder's class, or the offset. */
    @Inline
    static boolean isField(Object holder, long offset) {
        return offset >= FIRST && !ArrayMemory.isArray(holder);
    }
}
