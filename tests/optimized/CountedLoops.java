/** A counter with room for its step needs no checks, in arrays or in strings. */
public class CountedLoops {
    static int subject(int[] values, String text) {
        int sum = 0;
        for (int i = 0; i < values.length; i += 2) {
            sum += values[i];
        }
        for (int i = 1; i <= text.length(); i++) {
            sum += text.charAt(i - 1);
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(new int[i], "\u20ac" + i));
        }
    }
}
