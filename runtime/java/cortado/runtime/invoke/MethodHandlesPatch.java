package cortado.runtime.invoke;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import cortado.runtime.reflect.AccessChecks;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** The ways to get a lookup or a {@code VarHandle}. Each folds to a constant if its arguments are. */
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
    static LookupPatch publicLookup() {
        return LookupPatch.in(Object.class, MethodHandles.Lookup.UNCONDITIONAL);
    }

    @Replace
    @Fold
    static LookupPatch privateLookupIn(Class<?> target, LookupPatch caller) throws IllegalAccessException {
        if (!((MethodHandles.Lookup) (Object) caller).hasFullPrivilegeAccess()) {
            throw new IllegalAccessException("caller does not have PRIVATE and MODULE lookup mode");
        }
        if (ClassPatch.of(caller.lookupClass).isApplication() && !AccessChecks.isOpen(target)) {
            throw new IllegalAccessException(target.getModule() + " does not open " + target.getPackageName());
        }
        return LookupPatch.in(target, caller.allowedModes & ~MethodHandles.Lookup.ORIGINAL);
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

    @Inline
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

    /** Inlined, so that the constants reach {@code findVarHandle}. */
    @Patch("jdk/internal/invoke/MhUtil")
    @Jdk(since = 24)
    @Inline
    static final class MhUtilPatch {}
}
