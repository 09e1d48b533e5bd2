package cortado.wasm;

import cortado.runtime.host.Regions;

/** Linear memory for methods with {@link cortado.annotation.WasmTextCode}. All the rest of it is the runtime's. */
public final class Memory {
    private Memory() {}

    /** The address, a multiple of 16, of {@code size} new bytes that are zero. They are never freed. */
    public static int allocate(int size) {
        return Regions.allocate(size);
    }
}
