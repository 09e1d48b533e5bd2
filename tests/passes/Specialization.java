import java.util.function.IntUnaryOperator;

/** A method too large to inline is copied for each lambda that it is called with. The last copy is the one shown. */
public class Specialization {
    static int subject(int count, IntUnaryOperator step) {
        int state = count;
        for (int i = 0; i < count; i++) {
            state = step.applyAsInt(state);
            switch (state & 15) {
                case 0 -> state = state * 3 + (state >>> 3) - (state ^ i) * 5 + (i | 12) * (state & 99) - i / 3;
                case 1 -> state = state * 5 + (state >>> 5) - (state ^ i) * 7 + (i | 14) * (state & 77) - i / 5;
                case 2 -> state = state * 7 + (state >>> 7) - (state ^ i) * 9 + (i | 18) * (state & 55) - i / 7;
                default -> state = step.applyAsInt(state + i);
            }
        }
        return state;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i, x -> x + 7) + subject(i, x -> x ^ 9));
        }
    }
}
