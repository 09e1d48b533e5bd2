// Objects that the optimiser may take apart must still keep their identity and the values of their fields.
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

public class DissolvedObjects {
    record Pair(int first, byte second) {}

    /** Lets itself be seen, and read, before its field is set. */
    static final class Early {
        final int value;
        final int seen;

        Early(int given, Early other) {
            Early chosen = given % 3 == 0 ? this : given % 3 == 1 ? other : new Early();
            int before = chosen.value;
            value = given;
            seen = before * 1000 + chosen.value;
        }

        Early() {
            value = 77;
            seen = 0;
        }
    }

    static int identities(int value) {
        Integer first = value;
        Integer second = value;
        Integer either = value % 2 == 0 ? first : second;
        Long wide = (long) value;
        Character letter = (char) value;
        return (first == second ? 1 : 0) + (either == first ? 2 : 0) + (wide == Long.valueOf(value) ? 4 : 0)
                + (letter == Character.valueOf((char) value) ? 8 : 0) + 16 * (either + letter);
    }

    static int maybeNull(int count) {
        Integer box = null;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            try {
                sum += box;
            } catch (NullPointerException e) {
                sum += 1000;
            }
            box = i % 3 == 0 ? null : Integer.valueOf(i);
        }
        return sum;
    }

    static int swaps(int count, Pair start) {
        Pair left = start;
        Pair right = new Pair(5, (byte) 200);
        for (int i = 0; i < count; i++) {
            Pair made = i % 4 == 0 ? left : new Pair(left.first + right.second, (byte) (right.first * 37));
            left = right;
            right = made;
        }
        return left.first * 31 + right.second + (left == start ? 1 : 0);
    }

    static int mixed(int choice) {
        Object object = choice % 3 == 0 ? new Pair(choice, (byte) 1) : choice % 3 == 1 ? (Object) choice : "text";
        return object instanceof Pair pair ? pair.first : object instanceof Integer box ? -box : 0;
    }

    static int shortArrays(int value) {
        byte[] bytes = {(byte) value, 0};
        char[] letters = new char[2];
        Object[] names = new String[1];
        try {
            bytes[1] += bytes[0] * 3;
            letters[0]--;
            names[0] = value % 2 == 0 ? "name" : (Object) value;
            letters[value % 5 == 0 ? 2 : 1] = 'x';
        } catch (ArrayStoreException | ArrayIndexOutOfBoundsException e) {
            bytes[0]++;
        }
        return bytes[0] + bytes[1] + letters[0] + letters[1] + (names[0] == null ? 0 : 1);
    }

    static int repeat(int count, IntUnaryOperator step) {
        int state = 1;
        for (int i = 0; i < count; i++) {
            state = step.applyAsInt(state) + (i % 7 == 6 ? repeat(i / 7, step) : 0);
        }
        return state;
    }

    static String fill(Object[] array, int from, int to, Object value) {
        try {
            Arrays.fill(array, from, to, value);
            return Arrays.toString(array);
        } catch (RuntimeException e) {
            return e.getClass().getName();
        }
    }

    public static void main(String[] args) {
        long[] sums = new long[7];
        for (int i = -300 + args.length; i < 300; i++) {
            int count = Math.abs(i) % 23;
            int step = i;
            sums[0] = sums[0] * 31 + identities(i);
            sums[1] = sums[1] * 31 + maybeNull(count);
            sums[2] = sums[2] * 31 + swaps(count, new Pair(i, (byte) i));
            sums[3] = sums[3] * 31 + mixed(count);
            sums[4] = sums[4] * 31 + shortArrays(i);
            sums[5] = sums[5] * 31 + new Early(count, new Early()).seen;
            sums[6] = sums[6] * 31 + repeat(count, x -> x * 3) + repeat(count, x -> x + step);
        }
        System.out.println(Arrays.toString(sums));

        for (int[] range : new int[][] {{0, 3}, {1, 2}, {2, 2}, {2, 1}, {-1, 1}, {1, 4}}) {
            System.out.println(fill(new String[3], range[0], range[1], "s") + " "
                    + fill(new String[3], range[0], range[1], 1));
        }
        boolean[] flags = new boolean[3];
        char[] letters = new char[4];
        double[] numbers = new double[3];
        Arrays.fill(flags, 1, 3, true);
        Arrays.fill(letters, 'z');
        Arrays.fill(numbers, 0, 2, -0.0);
        System.out.println(Arrays.toString(flags) + new String(letters) + Arrays.toString(numbers));
    }
}
