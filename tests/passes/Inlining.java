/** A callee is simplified with its caller's constants. */
public class Inlining {
    static int scale(int value, boolean isDoubled) {
        return isDoubled ? value * 2 : value / 3;
    }

    static int subject(int value) {
        return scale(value, true) + scale(value + 1, false) + scale(value + 2, true);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
