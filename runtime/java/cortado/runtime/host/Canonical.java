package cortado.runtime.host;

import cortado.runtime.heap.Heap;
import cortado.runtime.link.RunTimeOnly;
import java.util.Objects;

/**
 * The memory of the component model's canonical ABI.
 *
 * <p>Code that passes values opens a scope with {@link #enter}, and closes it with {@link #leave} in a {@code finally}.
 * What it allocates, and what the host allocates for it, lasts until no scope is open. So scopes may nest, and those of
 * threads may overlap, but one that stays open keeps all memory from being reused.
 */
public final class Canonical {
    /** What follows the name of an interface of WASI. */
    public static final String WASI = "@0.2.12";

    private static final int RETURN_AREA = 128;

    private static int openScopes;

    private Canonical() {}

    /** Opens a scope, and gives the address of {@value #RETURN_AREA} bytes for the results of imports. */
    @RunTimeOnly
    public static int enter() {
        int area = Arena.allocate(RETURN_AREA, Long.BYTES);
        openScopes++;
        return area;
    }

    public static void leave() {
        if (--openScopes == 0) {
            Arena.reset();
        }
    }

    public static boolean isInUse() {
        return openScopes != 0;
    }

    /** The bytes have any contents. */
    @RunTimeOnly
    public static int allocate(int size, int alignment) {
        return Arena.allocate(size, alignment);
    }

    /**
     * The export {@code cabi_realloc}, which may call no import. It may move the linear heap, since the back end treats
     * each import of a component as a call that can collect garbage.
     */
    static int reallocate(int block, int oldSize, int alignment, int size) {
        return Arena.resize(block, oldSize, alignment, size);
    }

    /** Copies bytes to a new block, and gives its address. */
    public static int lower(byte[] bytes, int offset, int length) {
        int address = allocate(length, 1);
        write(address, bytes, offset, length);
        return address;
    }

    /** The host traps on a lone surrogate, so each becomes U+FFFD. */
    public static byte[] utf8(String text) {
        return Utf8.encode(text);
    }

    public static void read(int address, byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (Heap.isLinear()) {
            Heap.copyFromMemory(address, bytes, offset, length);
        } else {
            Memory.read(address, bytes, offset, length);
        }
    }

    public static void write(int address, byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (Heap.isLinear()) {
            Heap.copyToMemory(address, bytes, offset, length);
        } else {
            Memory.write(address, bytes, offset, length);
        }
    }

    public static byte[] bytes(int address, int length) {
        byte[] bytes = new byte[length];
        read(address, bytes, 0, length);
        return bytes;
    }

    public static String string(int address, int length) {
        return Utf8.decode(bytes(address, length));
    }

    /** Takes the place where an address and a length are stored. */
    public static byte[] bytesAt(int pair) {
        return bytes(Memory.getInt(pair), Memory.getInt(pair + 4));
    }

    public static String stringAt(int pair) {
        return Utf8.decode(bytesAt(pair));
    }

    /** Without a sign. */
    public static int getShort(int address) {
        return Memory.getByte(address) & 0xff | (Memory.getByte(address + 1) & 0xff) << 8;
    }

    public static void putShort(int address, int value) {
        Memory.putByte(address, (byte) value);
        Memory.putByte(address + 1, (byte) (value >> 8));
    }

    /** Ends the instance. The linker makes this the instruction {@code unreachable}. */
    @RunTimeOnly
    public static native void trap();
}
