package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.util.Arrays;

/** Reads the items of a class file in turn. */
@Cold
final class Input {
    private final byte[] bytes;
    private int position;

    Input(byte[] bytes) {
        this.bytes = bytes;
    }

    int position() {
        return position;
    }

    boolean isAtEnd() {
        return position == bytes.length;
    }

    int u1() {
        return bytes[skip(1)] & 0xff;
    }

    int u2() {
        return u1() << 8 | u1();
    }

    int s4() {
        return u2() << 16 | u2();
    }

    /** A count, and so many indices. */
    int[] indices() {
        int[] indices = new int[u2()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = u2();
        }
        return indices;
    }

    byte[] bytes(int count) {
        return Arrays.copyOfRange(bytes, skip(count), position);
    }

    /** Reads a length, and so many bytes of modified UTF-8 (JVMS 4.4.7). */
    String utf8() {
        StringBuilder text = new StringBuilder();
        for (int at = skip(u2()); at < position; ) {
            int first = bytes[at++];
            int ones = Integer.numberOfLeadingZeros(~first << Integer.SIZE - Byte.SIZE);
            int unit = first & 0x7f >> ones;
            boolean isLegal = first > 0 || ones == 2 || ones == 3;
            for (int left = ones - 1; left > 0 && isLegal; left--) {
                isLegal = at < position && (bytes[at] & 0xc0) == 0x80;
                unit = isLegal ? unit << 6 | bytes[at++] & 0x3f : 0;
            }
            if (!isLegal) {
                throw new ClassFormatError("Illegal UTF8 string in constant pool");
            }
            text.append((char) unit);
        }
        return text.toString();
    }

    /** Gives the position of the first byte that it skips. */
    int skip(int count) {
        require(count);
        position += count;
        return position - count;
    }

    /** Throws unless so many bytes are left. */
    void require(long count) {
        if (count < 0 || count > bytes.length - position) {
            throw new ClassFormatError("Truncated class file");
        }
    }
}
