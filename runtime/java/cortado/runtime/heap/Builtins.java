package cortado.runtime.heap;

import cortado.runtime.link.Import;

/** What the back end provides: see its {@code linear/runtime.rs}. The optimiser cannot see through these. */
final class Builtins {
    private static final String MODULE = "cortado:heap";

    private Builtins() {}

    /** The roots that the callers have saved lie from here up to {@link #stackBottom}. */
    @Import(module = MODULE, name = "stackTop")
    static native int stackTop();

    @Import(module = MODULE, name = "stackBottom")
    static native int stackBottom();

    /** The static fields that hold references lie from here up to {@link #objects}. */
    @Import(module = MODULE, name = "statics")
    static native int statics();

    /** The build-time objects start here, and those whose references can change end at {@link #mutableEnd}. */
    @Import(module = MODULE, name = "objects")
    static native int objects();

    @Import(module = MODULE, name = "mutableEnd")
    static native int mutableEnd();

    @Import(module = MODULE, name = "types")
    static native int types();

    @Import(module = MODULE, name = "typeCount")
    static native int typeCount();

    /** It is also where the fields of {@code Object} end. */
    @Import(module = MODULE, name = "lengthOffset")
    static native int lengthOffset();

    /** In a {@code Reference}. The next word is the collector's. */
    @Import(module = MODULE, name = "referentOffset")
    static native int referentOffset();

    @Import(module = MODULE, name = "keep")
    static native void keep(Object object);

    /** It holds only until the next allocation. */
    @Import(module = MODULE, name = "address")
    static native int address(Object object);

    /** The reference that lies at an address. */
    @Import(module = MODULE, name = "objectAt")
    static native Object objectAt(int address);

    @Import(module = MODULE, name = "growMemory")
    static native int growMemory(int pages);

    @Import(module = MODULE, name = "copyMemory")
    static native void copyMemory(int target, int source, int bytes);

    @Import(module = MODULE, name = "fillMemory")
    static native void fillMemory(int target, int value, int bytes);

    // The rest are calls of Entries that are never inlined, so that the caller's references are saved around them.

    @Import(module = MODULE, name = "allocate")
    static native int allocate(int size);

    @Import(module = MODULE, name = "collect")
    static native void collect();

    @Import(module = MODULE, name = "clear")
    static native void clear(int reference);

    @Import(module = MODULE, name = "usedBytes")
    static native int usedBytes();

    @Import(module = MODULE, name = "totalBytes")
    static native int totalBytes();
}
