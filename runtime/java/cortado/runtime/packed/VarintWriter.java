package cortado.runtime.packed;

import java.util.Arrays;

/** Writes numbers as LEB128: seven bits a byte, the lowest first, with the top bit clear only in the last byte. */
public final class VarintWriter {
    private byte[] bytes = new byte[256];
    private int size;

    public VarintWriter() {}

    public void write(long number) {
        if (size + 10 > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * size);
        }
        long rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    /** Moves the sign to the lowest bit, so that a small negative number is short too. */
    public void writeSigned(long number) {
        write(number << 1 ^ number >> 63);
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }
}
