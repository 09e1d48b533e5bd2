import java.util.Arrays;

/** Hot loops that run on vectors or without bounds checks, with arrays that overlap, end early or are null. */
public class CountedLoops {
    interface Loop {
        long run(int from, int to, int shift);
    }

    static final int LENGTH = 75;
    static final int MAX = Integer.MAX_VALUE;
    static final int MIN = Integer.MIN_VALUE;
    static final int[][] BOUNDS = {
        {0, LENGTH, 0}, {0, 64, 1}, {0, 60, 3}, {1, 60, 4}, {2, 50, 15}, {0, 40, 16}, {20, 70, -1}, {20, 70, -17},
        {0, 99, 0}, {0, LENGTH, 9}, {-1, 30, 1}, {8, 8, 0}, {40, 3, 2}, {5, MAX, 0}, {MIN, 40, MIN},
        {MAX - 40, MAX, MIN + 41}, {MIN, MIN + 50, MIN + 2}
    };

    static byte[] bytes, otherBytes;
    static char[] chars;
    static short[] shorts;
    static int[] ints, otherInts;
    static long[] longs;
    static float[] floats;
    static double[] doubles;
    static double[][] rows;

    static long shiftInts(int from, int to, int shift) {
        for (int i = from; i < to; i++) otherInts[i + shift] = ints[i] * 3 + i;
        return 0;
    }

    static long shiftBytes(int from, int to, int shift) {
        for (int i = from; i < to; i++) otherBytes[i + shift] ^= (byte) ((bytes[i] << 3) - 77);
        return 0;
    }

    static long storeThenLoad(int from, int to, int shift) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            otherInts[i] = i * 0x7654321;
            sum += ints[i + shift];
        }
        return sum;
    }

    static long wrapAround(int from, int to, int shift) {
        int i = from;
        for (; i <= to; i++) ints[i + shift] = i;
        return i;
    }

    static long widenAndNarrow(int from, int to, int shift) {
        for (int i = from, j = shift; i != to; i++, j++) {
            chars[j] += bytes[i] >>> 3;
            shorts[i] = (short) (chars[j] >> 1 ^ shorts[i] >> shift);
            int wide = ints[i], narrow = chars[j];
            bytes[i] = (byte) (shorts[i] > 0 ? wide : narrow);
        }
        return 0;
    }

    static long multiplyShorts(int from, int to, int shift) {
        for (int i = from; i < to; i++) shorts[i] = (short) (shorts[i] * chars[i] + (byte) shorts[i] + shift);
        return 0;
    }

    static long reduce(int from, int to, int shift) {
        int sum = shift, least = 5, most = MIN, parity = 9, count = 0;
        for (int i = from; i < to; i++) {
            int value = ints[i + shift];
            sum -= value * bytes[i];
            least = Math.min(least, value);
            if (value > most) most = value;
            parity ^= value;
            if (value < 0) count++;
        }
        return (((sum * 31L + least) * 31 + most) * 31 + parity) * 31 + count;
    }

    static long prefixSums(int from, int to, int shift) {
        int sum = shift;
        for (int i = from; i < to; i++) otherInts[i] = sum += ints[i];
        return sum;
    }

    static long sumFloats(int from, int to, int shift) {
        float sum = shift;
        for (int i = from; i < to; i++) sum += ints[i];
        return Float.floatToIntBits(sum);
    }

    static long convert(int from, int to, int shift) {
        for (int i = from; i < to; i++) {
            float value = floats[i];
            floats[i] = Math.max(-value, 0f) + ints[i] / 3f;
            ints[i + shift] = value != value ? 7 : (int) value;
        }
        return 0;
    }

    static long wideLanes(int from, int to, int shift) {
        for (int i = from; i < to; i++) {
            longs[i] = (longs[i] >> shift) + ints[i];
            ints[i] = (int) doubles[i];
            doubles[i] = Math.sqrt(doubles[i]) * floats[i];
        }
        return 0;
    }

    static long eliminate(int from, int to, int shift) {
        for (int i = from; i < to; i++) rows[0][i] -= rows[0][shift] * rows[1][i];
        return 0;
    }

    static long descend(int from, int to, int shift) {
        long hash = 0;
        for (int i = to; i >= from; i -= 2) hash = hash * 31 + (otherInts[i] += bytes[i + shift]);
        return hash;
    }

    static long search(int from, int to, int shift) {
        for (int i = from; i < to; i++) {
            if ((bytes[2 * i + shift] ^ otherBytes[to - i]) == 6) return i;
        }
        return -1;
    }

    static void reset(int round) {
        bytes = new byte[LENGTH];
        chars = new char[LENGTH];
        shorts = new short[LENGTH];
        ints = new int[LENGTH];
        longs = new long[LENGTH];
        floats = new float[LENGTH];
        doubles = new double[LENGTH];
        double[] edges = {Double.NaN, -0.0, 1e30, -1e300, 2.5};
        for (int i = 0; i < LENGTH; i++) {
            longs[i] = (i + round + 1) * 0x9e3779b97f4a7c15L;
            ints[i] = (int) (longs[i] >> 20);
            shorts[i] = (short) ints[i];
            chars[i] = (char) (ints[i] >> 9);
            bytes[i] = (byte) ints[i];
            doubles[i] = i % 3 == 0 ? edges[i % 5] : ints[i] / 7.0;
            floats[i] = (float) doubles[i];
        }
        otherBytes = round == 0 ? bytes : round == 1 ? null : new byte[LENGTH - 11 * (round - 2)];
        otherInts = round == 0 ? ints : round == 1 ? null : new int[LENGTH - 11 * (round - 2)];
        rows = new double[][] {doubles, round == 0 ? doubles : round == 1 ? null : doubles.clone()};
    }

    static int state() {
        return Arrays.deepHashCode(
                new Object[] {bytes, otherBytes, chars, shorts, ints, otherInts, longs, floats, doubles});
    }

    public static void main(String[] args) {
        Loop[] loops = {
            CountedLoops::shiftInts, CountedLoops::shiftBytes, CountedLoops::storeThenLoad, CountedLoops::wrapAround,
            CountedLoops::widenAndNarrow, CountedLoops::multiplyShorts, CountedLoops::reduce, CountedLoops::prefixSums,
            CountedLoops::sumFloats, CountedLoops::convert, CountedLoops::wideLanes, CountedLoops::eliminate,
            CountedLoops::descend, CountedLoops::search
        };
        for (Loop loop : loops) {
            // With a second caller, the loops are not inlined into the `try`.
            reset(0);
            System.out.println(loop.run(0, 30, 2));
            for (int[] bounds : BOUNDS) {
                StringBuilder line = new StringBuilder();
                for (int round = 0; round < 4; round++) {
                    reset(round);
                    try {
                        line.append(loop.run(bounds[0], bounds[1], bounds[2]));
                    } catch (ArrayIndexOutOfBoundsException e) {
                        line.append(e.getMessage());
                    } catch (NullPointerException e) {
                        line.append("null");
                    }
                    line.append(' ').append(state()).append("; ");
                }
                System.out.println(line);
            }
        }
    }
}
