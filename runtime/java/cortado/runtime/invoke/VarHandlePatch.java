package cortado.runtime.invoke;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Keeps the JDK's method-handle machinery out of {@code VarHandle}. */
@Patch("java/lang/invoke/VarHandle")
abstract class VarHandlePatch {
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
