package cortado.runtime.intrinsics;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Replaces the loops that compare and hash the commonest kinds of array. */
final class ArrayPatches {
    private ArrayPatches() {}

    @Patch("java/util/Arrays")
    @ForSpeed
    static final class ArraysPatch {
        /** Its messages make it look too large to inline, and a call costs as much as comparing a short range. */
        @Alias
        @Inline
        static native void rangeCheck(int length, int from, int to);

        @Replace
        static int hashCode(byte[] array) {
            return array == null ? 0 : Hashes.of(array);
        }

        @Replace
        static int hashCode(char[] array) {
            return array == null ? 0 : Hashes.of(array);
        }

        @Replace
        static int hashCode(int[] array) {
            return array == null ? 0 : Hashes.of(array);
        }
    }

    @Patch("jdk/internal/util/ArraysSupport")
    @ForSpeed
    static final class SupportPatch {
        @Replace
        static int mismatch(byte[] a, byte[] b, int count) {
            return Mismatches.find(a, 0, b, 0, count);
        }

        @Replace
        static int mismatch(byte[] a, int aFrom, byte[] b, int bFrom, int count) {
            return Mismatches.find(a, aFrom, b, bFrom, count);
        }

        @Replace
        static int mismatch(char[] a, char[] b, int count) {
            return Mismatches.find(a, 0, b, 0, count);
        }

        @Replace
        static int mismatch(char[] a, int aFrom, char[] b, int bFrom, int count) {
            return Mismatches.find(a, aFrom, b, bFrom, count);
        }

        @Replace
        static int mismatch(int[] a, int[] b, int count) {
            return Mismatches.find(a, 0, b, 0, count);
        }

        @Replace
        static int mismatch(int[] a, int aFrom, int[] b, int bFrom, int count) {
            return Mismatches.find(a, aFrom, b, bFrom, count);
        }
    }
}
