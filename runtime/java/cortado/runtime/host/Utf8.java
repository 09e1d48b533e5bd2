package cortado.runtime.host;

import cortado.runtime.lang.StringPatch;

/** Converts the strings of the canonical ABI, which spares a component the JDK's charsets. */
final class Utf8 {
    private static final int REPLACEMENT = 0xfffd;

    private Utf8() {}

    static byte[] encode(String text) {
        long size = 0;
        for (int i = 0; i < text.length(); ) {
            int codePoint = scalarAt(text, i);
            size += 1 + continuations(codePoint);
            i += Character.charCount(codePoint);
        }
        byte[] bytes = new byte[(int) Math.min(size, Integer.MAX_VALUE)];
        for (int i = 0, at = 0; i < text.length(); ) {
            int codePoint = scalarAt(text, i);
            int following = continuations(codePoint);
            bytes[at++] = (byte) (following == 0 ? codePoint : 0xff80 >> following | codePoint >> 6 * following);
            while (--following >= 0) {
                bytes[at++] = (byte) (0x80 | codePoint >> 6 * following & 0x3f);
            }
            i += Character.charCount(codePoint);
        }
        return bytes;
    }

    private static int scalarAt(String text, int index) {
        char unit = StringPatch.unitAt(text, index);
        if (!Character.isSurrogate(unit)) {
            return unit;
        }
        char next = index + 1 < text.length() ? StringPatch.unitAt(text, index + 1) : 0;
        return Character.isSurrogatePair(unit, next) ? Character.toCodePoint(unit, next) : REPLACEMENT;
    }

    private static int continuations(int codePoint) {
        return codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    }

    /** The bytes must be well formed, as a host's are. The string may keep the array. */
    static String decode(byte[] bytes) {
        int signs = 0;
        for (byte value : bytes) {
            signs |= value;
        }
        if (signs >= 0) {
            return StringPatch.ofLatin1(bytes);
        }
        char[] units = new char[bytes.length];
        int count = 0;
        for (int at = 0; at < bytes.length; ) {
            int length = Integer.numberOfLeadingZeros(~(bytes[at] << 24));
            int codePoint = bytes[at++] & 0x7f >> length;
            while (--length > 0) {
                codePoint = codePoint << 6 | bytes[at++] & 0x3f;
            }
            if (codePoint > Character.MAX_VALUE) {
                units[count++] = Character.highSurrogate(codePoint);
                codePoint = Character.lowSurrogate(codePoint);
            }
            units[count++] = (char) codePoint;
        }
        return new String(units, 0, count);
    }
}
