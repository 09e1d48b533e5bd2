package cortado.runtime.packed;

/** Reads what a {@link VarintWriter} wrote. */
public final class VarintReader {
    private final byte[] bytes;
    private int position;

    public VarintReader(byte[] bytes) {
        this.bytes = bytes;
    }

    public long read() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            number |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    public void skip(int count) {
        int at = position;
        for (int left = count; left > 0; at++) {
            left -= bytes[at] >= 0 ? 1 : 0;
        }
        position = at;
    }

    public long readSigned() {
        long number = read();
        return number >>> 1 ^ -(number & 1);
    }
}
