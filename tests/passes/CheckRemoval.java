/** A counter that runs up to an array's length needs no bounds check, and one null check serves all. */
public class CheckRemoval {
    static int subject(int[] values) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i];
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i < 2000 ? new int[i] : null));
        }
    }
}
