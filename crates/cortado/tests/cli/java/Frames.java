import java.util.List;

/** Prints the traces of exceptions from many kinds of place, and then fails to catch one. */
public class Frames {
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(Throwable cause) {
            super("failed", cause);
        }
    }

    static final class Lazy {
        static final int VALUE = divide(1, zero);
    }

    static int zero;
    int field;

    Frames(int[] values) {
        field = values[zero + 2];
    }

    static int divide(int a, int b) {
        return a / b;
    }

    static int fieldOf(Frames frames) {
        return frames.field;
    }

    static int descend(int depth) {
        return depth == 0 ? Integer.parseInt("x") : 1 + descend(depth - 1);
    }

    static void attempt(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error exception) {
            exception.printStackTrace();
        }
    }

    public static void main(String[] args) {
        zero = args.length;
        Object text = zero == 0 ? "text" : (Object) 1;
        attempt(() -> divide(1, zero));
        attempt(() -> fieldOf(zero == 0 ? null : new Frames(new int[9])));
        attempt(() -> new Frames(new int[1]));
        attempt(() -> zero = (Integer) text);
        attempt(() -> zero = Lazy.VALUE);
        attempt(() -> List.of(2).forEach(Frames::descend));
        try {
            int[] squares = new int[5000 + zero];
            for (int i = 0; i < 100_000; i++) {
                squares[i] = divide(i * i, i + 1);
            }
        } catch (ArrayIndexOutOfBoundsException exception) {
            exception.printStackTrace();
        }
        for (int i = 0; i < 100_000; i++) {
            zero = i < 99_999 ? zero : fail();
        }
    }

    static int fail() {
        try {
            return descend(1);
        } catch (NumberFormatException exception) {
            throw new Failure(exception);
        }
    }
}
