/** What a loop does not change is computed before it. */
public class Hoisting {
    static int factor;

    static int subject(int count, int offset) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum ^= i + factor * offset;
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i, factor++));
        }
    }
}
