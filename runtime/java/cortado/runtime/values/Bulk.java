package cortado.runtime.values;

import cortado.runtime.Elements;
import cortado.runtime.host.Memory;
import cortado.runtime.lang.StringPatch;

/** Moves long byte arrays and strings across the boundary. Only the loader calls this, with valid ranges. */
final class Bulk {
    private Bulk() {}

    /** Copies a range of an array from the scratch space. WasmGC has no instruction for that. */
    static void load(byte[] bytes, int from, int to) {
        int address = Memory.base();
        for (; from + 8 <= to; from += 8, address += 8) {
            long word = Memory.getLong(address);
            Elements.set(bytes, from + 7, (byte) (word >> 56));
            Elements.set(bytes, from + 6, (byte) (word >> 48));
            Elements.set(bytes, from + 5, (byte) (word >> 40));
            Elements.set(bytes, from + 4, (byte) (word >> 32));
            Elements.set(bytes, from + 3, (byte) (word >> 24));
            Elements.set(bytes, from + 2, (byte) (word >> 16));
            Elements.set(bytes, from + 1, (byte) (word >> 8));
            Elements.set(bytes, from, (byte) word);
        }
        for (; from < to; from++, address++) {
            Elements.set(bytes, from, Memory.getByte(address));
        }
    }

    /** Copies a range of an array to the scratch space. */
    static void store(byte[] bytes, int from, int to) {
        int address = Memory.base();
        for (; from + 8 <= to; from += 8, address += 8) {
            Memory.putInt(address, intAt(bytes, from));
            Memory.putInt(address + 4, intAt(bytes, from + 4));
        }
        for (; from < to; from++, address++) {
            Memory.putByte(address, Elements.get(bytes, from));
        }
    }

    private static int intAt(byte[] bytes, int index) {
        return Elements.get(bytes, index) & 0xff
                | (Elements.get(bytes, index + 1) & 0xff) << 8
                | (Elements.get(bytes, index + 2) & 0xff) << 16
                | Elements.get(bytes, index + 3) << 24;
    }

    static byte[] bytesOf(String text) {
        return StringPatch.bytesOf(text);
    }

    static String ofBytes(byte[] bytes, boolean isLatin1) {
        return isLatin1 ? StringPatch.ofLatin1(bytes) : StringPatch.ofUtf16(bytes);
    }
}
