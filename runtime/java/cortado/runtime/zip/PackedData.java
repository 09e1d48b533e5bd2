package cortado.runtime.zip;

import cortado.runtime.host.Memory;

/** Reads any part of the compressed stream that the compiler's {@code packed_data.rs} writes into the module. */
public final class PackedData {
    private static final int BLOCK_SIZE = 64 << 10;

    /** Reads tend to stay near each other, so the last few blocks are kept, each in the slot of its number. */
    private final byte[][] blocks = new byte[16][];

    private final int[] numbers = new int[blocks.length];
    private final Decompressor decompressor = new Decompressor(true);

    /** Reads a file that is compressed by itself, after the stream. */
    public static byte[] readFile(byte[] bounds, int size) {
        return inflate(new Decompressor(true), bounds, size);
    }

    public synchronized byte[] read(int start, int length) {
        byte[] bytes = new byte[length];
        for (int done = 0, count; done < length; done += count) {
            int offset = (start + done) % BLOCK_SIZE;
            count = Math.min(length - done, BLOCK_SIZE - offset);
            System.arraycopy(block((start + done) / BLOCK_SIZE), offset, bytes, done, count);
        }
        return bytes;
    }

    /** The little-endian word at a position of the stream. */
    public int readInt(int position) {
        return word(read(position, Integer.BYTES), 0);
    }

    private byte[] block(int number) {
        int slot = number % blocks.length;
        if (blocks[slot] == null || numbers[slot] != number) {
            blocks[slot] = inflate(number);
            numbers[slot] = number;
        }
        return blocks[slot];
    }

    private byte[] inflate(int number) {
        byte[] bounds = new byte[2 * Integer.BYTES];
        Memory.readPacked(number * Integer.BYTES, bounds);
        decompressor.reset();
        return inflate(decompressor, bounds, BLOCK_SIZE);
    }

    /** {@code bounds} has two words: where the deflated bytes start in the packed data, and where they end. */
    private static byte[] inflate(Decompressor decompressor, byte[] bounds, int size) {
        byte[] deflated = new byte[word(bounds, Integer.BYTES) - word(bounds, 0)];
        Memory.readPacked(word(bounds, 0), deflated);
        byte[] inflated = new byte[size];
        String failure = decompressor.run(deflated, 0, deflated.length, inflated, 0, size);
        if (failure != null) {
            throw new InternalError(failure);
        }
        return inflated;
    }

    private static int word(byte[] bytes, int at) {
        return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16 | bytes[at + 3] << 24;
    }
}
