package cortado.runtime.invoke;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** The ways to get a {@code VarHandle}. Each folds to a constant, even in a class that is initialised at run time. */
@Patch("java/lang/invoke/MethodHandles")
final class MethodHandlesPatch {
    @Replace("<clinit>")
    static void initialize() {}

    @Alias
    @WithCaller
    static native LookupPatch lookup();

    @Fold
    @Jdk(until = 17)
    static LookupPatch lookup(Class<?> caller) {
        return LookupPatch.in(caller, LookupPatch.FULL_ACCESS);
    }

    @Replace("lookup")
    @Fold
    @Jdk(since = 18)
    static LookupPatch lookupFor(Class<?> caller) {
        return LookupPatch.in(caller, LookupPatch.FULL_ACCESS);
    }

    @Replace
    @Fold
    static LookupPatch privateLookupIn(Class<?> target, LookupPatch caller) {
        return LookupPatch.in(target, caller.allowedModes);
    }

    @Replace
    @Fold
    static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        if (!arrayType.isArray()) {
            throw new IllegalArgumentException("not an array class: " + arrayType);
        }
        return VariableHandle.ofElements(arrayType);
    }

    @Replace
    @Fold
    static VarHandle byteArrayViewVarHandle(Class<?> viewType, ByteOrder order) {
        return view(byte[].class, viewType, order);
    }

    @Replace
    @Fold
    static VarHandle byteBufferViewVarHandle(Class<?> viewType, ByteOrder order) {
        return view(ByteBuffer.class, viewType, order);
    }

    private static VarHandle view(Class<?> container, Class<?> viewType, ByteOrder order) {
        if (!viewType.isArray()) {
            throw new IllegalArgumentException("not an array: " + viewType);
        }
        Class<?> element = viewType.getComponentType();
        if (!element.isPrimitive() || element == byte.class || element == boolean.class) {
            throw new UnsupportedOperationException();
        }
        return VariableHandle.ofView(container, element, Objects.requireNonNull(order) == ByteOrder.BIG_ENDIAN);
    }

    @Patch("java/lang/invoke/MethodHandles$Lookup")
    static final class LookupPatch {
        static final int FULL_ACCESS = 0x5f;

        @Alias
        int allowedModes;

        @Alias
        private LookupPatch(Class<?> lookupClass, Class<?> previous, int modes) {}

        static LookupPatch in(Class<?> lookupClass, int modes) {
            return new LookupPatch(lookupClass, null, modes);
        }

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        @Fold
        VarHandle findVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
            return find(holder, name, type, 1);
        }

        @Replace
        @Fold
        VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
            return find(holder, name, type, 0);
        }

        private static VarHandle find(Class<?> holder, String name, Class<?> type, int coordinates)
                throws ReflectiveOperationException {
            VarHandle handle = VariableHandle.ofField(holder, name, false);
            if (handle == null || handle.varType() != type) {
                throw new NoSuchFieldException(
                        "no such field: " + holder.getName() + "." + name + "/" + type.getName());
            }
            if (handle.coordinateTypes().size() != coordinates) {
                throw new IllegalAccessException("no such field: " + holder.getName() + "." + name);
            }
            return handle;
        }

        @Replace
        @Inline
        Class<?> ensureInitialized(Class<?> type) {
            ClassPatch.of(type).initialize();
            return type;
        }
    }

    /** Inlined, so that the constants reach {@code findVarHandle}. */
    @Patch("jdk/internal/invoke/MhUtil")
    @Jdk(since = 24)
    @Inline
    static final class MhUtilPatch {}
}
