/** Immutable objects that meet in a merge become the values of their fields. */
public class MergedObjects {
    record Pair(int first, int second) {}

    static int subject(int count) {
        Pair pair = new Pair(0, 1);
        for (int i = 0; i < count; i++) {
            pair = new Pair(pair.second, pair.first + pair.second);
        }
        return pair.first;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
