/** A box that is only unboxed again is never made, although it goes round a loop. */
public class BoxElimination {
    static long subject(int count) {
        Long sum = 0L;
        for (Integer i = 0; i < count; i++) {
            sum += i;
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
