package cortado.runtime.invoke;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;

/** Keeps the JDK's method-handle machinery out of {@code VarHandle}. */
@Patch("java/lang/invoke/VarHandle")
abstract class VarHandlePatch {
    @Replace
    VarHandlePatch(Form unused) {}

    @Patch("java/lang/invoke/VarForm")
    static final class Form {}

    @Replace
    MethodType accessModeType(VarHandle.AccessMode mode) {
        return AccessModes.typeOf((VariableHandle) this, AccessModes.number(mode));
    }

    @Replace
    boolean isAccessModeSupported(VarHandle.AccessMode mode) {
        return AccessModes.isSupported((VariableHandle) this, AccessModes.number(mode));
    }

    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static void fullFence() {}

    @Replace
    static void acquireFence() {}

    @Replace
    static void releaseFence() {}

    @Replace
    static void loadLoadFence() {}

    @Replace
    static void storeStoreFence() {}
}
