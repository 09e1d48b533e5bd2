package cortado.runtime.internal;

import cortado.runtime.host.NativeMemory;
import cortado.runtime.host.SharedMappings;
import cortado.runtime.invoke.ByteViews;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Arrays seen as little-endian bytes, as {@code Unsafe} sees them. */
public final class ArrayMemory {
    /** The offset of the first element of any array. */
    public static final int BASE = 16;

    private static final int REFERENCE_SIZE = 4;

    private ArrayMemory() {}

    /** Null counts too: it stands for memory outside the heap. */
    @Inline
    static boolean isArray(Object object) {
        return object == null || object instanceof byte[] || object instanceof Object[] || object instanceof char[]
                || object instanceof int[] || object instanceof long[] || object instanceof short[]
                || object instanceof float[] || object instanceof double[] || object instanceof boolean[];
    }

    static int scaleOf(Class<?> type) {
        if (type == byte.class || type == boolean.class) {
            return 1;
        }
        return type == char.class || type == short.class ? 2 : type == long.class || type == double.class ? 8 : 4;
    }

    @Inline
    static int referenceIndex(long offset) {
        return (int) ((offset - BASE) / REFERENCE_SIZE);
    }

    /** Gives {@code size} bytes in the low bits. */
    @Inline
    static long load(Object array, long offset, int size) {
        if (array == null && NativeMemory.isInUse()) {
            return NativeMemory.load(offset, size);
        }
        return array instanceof byte[] bytes
                ? ByteViews.loadLittleEndian(bytes, (int) (offset - BASE), size)
                : loadWide(array, offset - BASE, size);
    }

    @Inline
    static void store(Object array, long offset, int size, long bits) {
        if (array == null && NativeMemory.isInUse()) {
            NativeMemory.store(offset, size, bits);
        } else if (array instanceof byte[] bytes) {
            ByteViews.storeLittleEndian(bytes, (int) (offset - BASE), size, bits);
        } else {
            storeWide(array, offset - BASE, size, bits);
        }
    }

    private static long loadWide(Object array, long position, int size) {
        int shift = shiftOf(array);
        long bits = 0;
        for (int i = 0; i < size; i++, position++) {
            bits |= (element(array, (int) (position >> shift)) >> 8 * (position & (1 << shift) - 1) & 0xff) << 8 * i;
        }
        return bits;
    }

    private static void storeWide(Object array, long position, int size, long bits) {
        int shift = shiftOf(array);
        for (int i = 0; i < size; i++, position++, bits >>= 8) {
            int index = (int) (position >> shift);
            long place = 8 * (position & (1 << shift) - 1);
            setElement(array, index, element(array, index) & ~(0xffL << place) | (bits & 0xff) << place);
        }
    }

    private static int shiftOf(Object array) {
        if (array == null) {
            throw new NullPointerException();
        }
        if (array instanceof long[] || array instanceof double[]) {
            return 3;
        }
        return array instanceof int[] || array instanceof float[] ? 2 : array instanceof boolean[] ? 0 : 1;
    }

    private static long element(Object array, int index) {
        if (array instanceof char[] chars) {
            return chars[index];
        } else if (array instanceof short[] shorts) {
            return shorts[index];
        } else if (array instanceof int[] ints) {
            return ints[index];
        } else if (array instanceof long[] longs) {
            return longs[index];
        } else if (array instanceof float[] floats) {
            return Float.floatToRawIntBits(floats[index]);
        } else if (array instanceof double[] doubles) {
            return Double.doubleToRawLongBits(doubles[index]);
        }
        return ((boolean[]) array)[index] ? 1 : 0;
    }

    private static void setElement(Object array, int index, long bits) {
        if (array instanceof char[] chars) {
            chars[index] = (char) bits;
        } else if (array instanceof short[] shorts) {
            shorts[index] = (short) bits;
        } else if (array instanceof int[] ints) {
            ints[index] = (int) bits;
        } else if (array instanceof long[] longs) {
            longs[index] = bits;
        } else if (array instanceof float[] floats) {
            floats[index] = Float.intBitsToFloat((int) bits);
        } else if (array instanceof double[] doubles) {
            doubles[index] = Double.longBitsToDouble(bits);
        } else {
            ((boolean[]) array)[index] = (byte) bits != 0;
        }
    }

    /** Copies bytes, reversing each group of {@code swapped}. The ranges may overlap. */
    static void copy(Object source, long from, Object target, long to, long bytes, int swapped) {
        if (swapped == 1 && source instanceof byte[] s && target instanceof byte[] t) {
            System.arraycopy(s, (int) (from - BASE), t, (int) (to - BASE), (int) bytes);
            return;
        }
        SharedMappings.beginBulkStore();
        long done = 0;
        for (; NativeMemory.isInUse() && swapped == 1 && done + 8 <= bytes; done += 8) {
            long offset = to > from ? bytes - 8 - done : done;
            store(target, to + offset, 8, load(source, from + offset, 8));
        }
        for (; done < bytes; done += swapped) {
            long offset = to > from ? bytes - swapped - done : done;
            long reversed = Long.reverseBytes(load(source, from + offset, swapped));
            store(target, to + offset, swapped, reversed >>> 64 - 8 * swapped);
        }
        SharedMappings.endBulkStore();
    }

    static void fill(Object array, long offset, long bytes, byte value) {
        SharedMappings.beginBulkStore();
        long done = 0;
        for (; done + 8 <= bytes; done += 8) {
            store(array, offset + done, 8, (value & 0xff) * 0x0101_0101_0101_0101L);
        }
        for (; done < bytes; done++) {
            store(array, offset + done, 1, value);
        }
        SharedMappings.endBulkStore();
    }

    @Patch("jdk/internal/util/ArraysSupport")
    static final class ArraysSupportPatch {
        /** A result of {@code ~n} says that the last {@code n} elements are left for the caller to compare. */
        @Replace
        @Inline
        static int vectorizedMismatch(Object a, long aOffset, Object b, long bOffset, int length, int shift) {
            if (shift < 3) {
                return ~length;
            }
            // Callers count on no elements of eight bytes being left.
            for (int i = 0; i < length; i++) {
                if (longAt(a, aOffset + 8L * i) != longAt(b, bOffset + 8L * i)) {
                    return i;
                }
            }
            return ~0;
        }

        private static long longAt(Object array, long offset) {
            int index = (int) (offset - BASE >> 3);
            if (array instanceof long[] longs) {
                return longs[index];
            }
            return array instanceof double[] doubles
                    ? Double.doubleToRawLongBits(doubles[index])
                    : load(array, offset, 8);
        }
    }
}
