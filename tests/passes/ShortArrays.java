/** A short array with constant indices becomes the values of its elements. */
public class ShortArrays {
    static int subject(int count) {
        int[] total = {0};
        for (int i = 0; i < count; i++) {
            int step = i;
            Runnable add = () -> total[0] += step;
            add.run();
        }
        return total[0];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
