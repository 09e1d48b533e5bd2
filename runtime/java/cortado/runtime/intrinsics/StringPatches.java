package cortado.runtime.intrinsics;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Replaces the loops below strings and the common charsets. Their callers report a program's bad indices. */
final class StringPatches {
    private StringPatches() {}

    @Patch("java/lang/StringLatin1")
    @ForSpeed
    static final class Latin1Patch {
        /** Serves both encodings. */
        @Replace
        static boolean equals(byte[] a, byte[] b) {
            return a.length == b.length && Mismatches.commonLength(a, 0, b, 0, a.length) == a.length;
        }

        @Replace
        static int compareTo(byte[] a, byte[] b, int aLength, int bLength) {
            int index = Mismatches.find(a, 0, b, 0, Math.min(aLength, bLength));
            return index < 0 ? aLength - bLength : Bytes.getUnsigned(a, index) - Bytes.getUnsigned(b, index);
        }

        @Replace
        static int hashCode(byte[] text) {
            return Hashes.ofLatin1(text);
        }

        @Replace
        private static int indexOfChar(byte[] text, int unit, int from, int to) {
            return unit >>> Byte.SIZE == 0 ? Searches.findByte(text, from, to, (byte) unit) : -1;
        }

        @Replace
        static int indexOf(byte[] text, int length, byte[] sought, int soughtLength, int from) {
            return Searches.findBytes(text, from, length, sought, soughtLength);
        }

        @Replace
        static void inflate(byte[] source, int from, char[] target, int to, int count) {
            CodeUnits.widen(source, from, target, to, count);
        }

        @Replace
        static void inflate(byte[] source, int from, byte[] target, int to, int count) {
            CodeUnits.widen(source, from, target, to, count);
        }
    }

    @Patch("java/lang/StringUTF16")
    @ForSpeed
    static final class Utf16Patch {
        @Alias
        static native byte[] newBytesFor(int length);

        @Replace
        private static int compareValues(byte[] a, byte[] b, int aLength, int bLength) {
            int index = Mismatches.find(a, 0, b, 0, 2 * Math.min(aLength, bLength)) & -2;
            return index < 0 ? aLength - bLength : Bytes.getChar(a, index) - Bytes.getChar(b, index);
        }

        @Replace
        static int hashCode(byte[] text) {
            return Hashes.ofUtf16(text);
        }

        @Replace
        private static int indexOfChar(byte[] text, int unit, int from, int to) {
            return unit >>> Character.SIZE == 0 ? Searches.findUnit(text, from, to, (char) unit) : -1;
        }

        /** Older JDKs give zero for a part, but their callers ask only whether all was done. */
        @Replace
        static int compress(char[] source, int from, byte[] target, int to, int count) {
            return CodeUnits.narrow(source, from, target, to, count, CodeUnits.LAST_LATIN_1);
        }

        @Replace
        static int compress(byte[] source, int from, byte[] target, int to, int count) {
            return CodeUnits.narrow(source, from, target, to, count);
        }

        @Replace
        static void getChars(byte[] source, int from, int end, char[] target, int to) {
            CodeUnits.copy(source, from, target, to, end - from);
        }

        @Replace
        private static void putChars(byte[] target, int to, char[] source, int from, int end) {
            CodeUnits.copy(source, from, target, to, end - from);
        }

        @Replace
        static byte[] toBytes(char[] source, int from, int count) {
            byte[] target = newBytesFor(count);
            CodeUnits.copy(source, from, target, 0, count);
            return target;
        }
    }

    @Patch("java/lang/StringCoding")
    @ForSpeed
    static final class CodingPatch {
        @Replace
        @Jdk(until = 18)
        static boolean hasNegatives(byte[] bytes, int from, int count) {
            return Searches.asciiLength(bytes, from, count) < count;
        }

        @Replace
        @Jdk(since = 19)
        static int countPositives(byte[] bytes, int from, int count) {
            return Searches.asciiLength(bytes, from, count);
        }

        @Replace
        static int implEncodeAsciiArray(char[] source, int from, byte[] target, int to, int count) {
            return CodeUnits.narrow(source, from, target, to, count, CodeUnits.LAST_ASCII);
        }

        @Replace
        static int implEncodeISOArray(byte[] source, int from, byte[] target, int to, int count) {
            return CodeUnits.narrow(source, from, target, to, count);
        }
    }

    @Patch("sun/nio/cs/ISO_8859_1$Encoder")
    @ForSpeed
    static final class Latin1EncoderPatch {
        @Replace
        private static int implEncodeISOArray(char[] source, int from, byte[] target, int to, int count) {
            return CodeUnits.narrow(source, from, target, to, count, CodeUnits.LAST_LATIN_1);
        }
    }
}
