/** A small recursive method takes in copies of itself. */
public class RecursionUnrolling {
    static int subject(int n) {
        return n == 0 ? 1 : subject(n - 1) * 3;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
