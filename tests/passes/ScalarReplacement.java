/** An object that does not escape becomes the values of its fields. */
public class ScalarReplacement {
    static class Total {
        int sum;

        void add(int value) {
            sum += value;
        }
    }

    static int subject(int count) {
        Total total = new Total();
        for (int i = 0; i < count; i++) {
            total.add(i);
        }
        return total.sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
