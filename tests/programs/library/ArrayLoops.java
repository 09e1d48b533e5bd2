// Covers comparing, hashing and copying arrays, and wide accesses to bytes, at every short length, offset and overlap.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

public class ArrayLoops {
    static final int SIZE = 72;
    static final int[] EDGES = {Integer.MIN_VALUE, -1, 0, 1, 63, 64, 65, 68, 69, 70, 71, 72, 73, Integer.MAX_VALUE};

    static final VarHandle BIG_SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle BIG_INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle BIG_LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The same accesses run at build time. */
    static final long EARLY = ByteBuffer.wrap(bytes()).getLong(3) + Arrays.hashCode(bytes());

    static long sum;

    public static void main(String[] args) {
        System.out.println(EARLY);
        compare();
        hash();
        copy();
        views();
        mixedWidths(bytes(), args.length);
        badRanges();
    }

    static void compare() {
        for (int place = 0; place < SIZE; place++) {
            byte[] bytes = bytes();
            char[] chars = chars();
            int[] ints = ints();
            bytes[place] ^= (byte) (1 << place % 8);
            chars[place] ^= (char) (1 << place % 16);
            ints[place] ^= 1 << place % 32;
            note(Arrays.mismatch(bytes, bytes()) + Arrays.mismatch(chars, chars()) + Arrays.mismatch(ints, ints()));
            for (int to = 3; to <= SIZE; to++) {
                int from = to % 4;
                byte[] otherBytes = Arrays.copyOfRange(bytes(), from, to);
                char[] otherChars = Arrays.copyOfRange(chars(), from, to);
                int[] otherInts = Arrays.copyOfRange(ints(), from, to);
                note(Arrays.mismatch(bytes, from, to, otherBytes, 0, to - from));
                note(Arrays.compareUnsigned(otherBytes, 0, to - from, bytes, from, SIZE));
                note(Arrays.compare(chars, from, to, otherChars, 0, to - from));
                note(Arrays.compare(ints, from, to, otherInts, 0, to - from));
                note(Arrays.equals(Arrays.copyOfRange(bytes, from, to), otherBytes) ? 1 : 0);
                note(Arrays.equals(Arrays.copyOfRange(chars, from, to), otherChars) ? 1 : 0);
                note(Arrays.equals(Arrays.copyOfRange(ints, from, to), otherInts) ? 1 : 0);
                note(ByteBuffer.wrap(bytes, from, to - from).compareTo(ByteBuffer.wrap(otherBytes)));
            }
        }
        report("compare");
    }

    static void hash() {
        for (int length = 0; length <= SIZE; length++) {
            note(Arrays.hashCode(Arrays.copyOf(bytes(), length)));
            note(Arrays.hashCode(Arrays.copyOf(chars(), length)));
            note(Arrays.hashCode(Arrays.copyOf(ints(), length)));
        }
        note(Arrays.hashCode((byte[]) null) + Arrays.hashCode((char[]) null) + Arrays.hashCode((int[]) null));
        report("hash");
    }

    static void copy() {
        for (int count = 0; count <= 40; count++) {
            for (int to = 0; to + count <= SIZE; to++) {
                byte[] bytes = bytes();
                char[] chars = chars();
                System.arraycopy(bytes, 20, bytes, to, count);
                System.arraycopy(chars, 20, chars, to, count);
                for (int i = 0; i < SIZE; i++) {
                    note(bytes[i] + 7 * chars[i]);
                }
            }
        }
        report("copy");
    }

    static void views() {
        for (int index : EDGES) {
            byte[] bytes = bytes();
            attempt(() -> note((short) BIG_SHORTS.get(bytes, index)));
            attempt(() -> note((char) CHARS.get(bytes, index)));
            attempt(() -> note((int) BIG_INTS.get(bytes, index)));
            attempt(() -> note((int) INTS.get(bytes, index)));
            attempt(() -> note((long) BIG_LONGS.get(bytes, index)));
            attempt(() -> note((long) LONGS.get(bytes, index)));
            attempt(() -> BIG_LONGS.set(bytes, index, 0x8192_a3b4_c5d6_e7f8L), bytes);
            attempt(() -> LONGS.set(bytes, index, 0x8192_a3b4_c5d6_e7f8L), bytes);
            attempt(() -> BIG_INTS.set(bytes, index, 0x8192_a3b4), bytes);
            attempt(() -> INTS.set(bytes, index, 0x8192_a3b4), bytes);
            attempt(() -> BIG_SHORTS.set(bytes, index, (short) 0x8192), bytes);
            attempt(() -> CHARS.set(bytes, index, (char) 0x8192), bytes);
            for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
                ByteBuffer buffer = ByteBuffer.wrap(bytes, 1, SIZE - 1).slice().order(order);
                attempt(() -> note(buffer.getShort(index) + buffer.getInt(index) + buffer.getLong(index)));
                attempt(() -> buffer.putLong(index, -3L << 40).putInt(index, -77).putShort(index, (short) 9), bytes);
            }
        }
        report("views");
    }

    /** The optimiser must see that wide and narrow accesses touch the same bytes. */
    static void mixedWidths(byte[] bytes, int start) {
        for (int i = start; i < 60; i++) {
            note(bytes[i + 2]);
            note((long) LONGS.get(bytes, 8));
            INTS.set(bytes, i, i * 0x0103_0507);
            note(bytes[i + 2] + bytes[9]);
            bytes[i + 1]++;
            note((int) INTS.get(bytes, i));
        }
        byte[] local = new byte[8];
        LONGS.set(local, 0, sum);
        local[1] = 5;
        note(local[3] + (int) INTS.get(local, 0));
        report("mixed widths");
    }

    static void badRanges() {
        for (int from : EDGES) {
            for (int to : EDGES) {
                byte[] bytes = bytes();
                attempt(() -> note(Arrays.mismatch(bytes, from, to, bytes, 0, 8)));
                attempt(() -> note(Arrays.compare(chars(), 0, 8, chars(), from, to)));
                attempt(() -> Arrays.fill(bytes, from, to, (byte) 1), bytes);
                attempt(() -> System.arraycopy(bytes(), Math.max(from, -9), bytes, 0, Math.min(to, 8)), bytes);
            }
        }
        report("bad ranges");
    }

    static void attempt(Runnable action, byte... changed) {
        try {
            action.run();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            note(String.valueOf(e.getMessage()).hashCode());
        }
        for (byte value : changed) {
            note(value);
        }
    }

    static int[] ints() {
        int[] ints = new int[SIZE];
        Arrays.setAll(ints, i -> (i + 1) * 0x9e37_79b9);
        return ints;
    }

    static char[] chars() {
        char[] chars = new char[SIZE];
        for (int i = 0; i < SIZE; i++) {
            chars[i] = (char) (i * 40_503);
        }
        return chars;
    }

    static byte[] bytes() {
        byte[] bytes = new byte[SIZE];
        for (int i = 0; i < SIZE; i++) {
            bytes[i] = (byte) (i * 157);
        }
        return bytes;
    }

    static void note(long value) {
        sum = sum * 1_000_003 + value;
    }

    static void report(String label) {
        System.out.println(label + ": " + Long.toHexString(sum));
        sum = 0;
    }
}
