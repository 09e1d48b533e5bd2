import java.util.ArrayList;

/** What leads to a cold method of the library stays a call, while the usual way is inlined. */
public class SlowPaths {
    static ArrayList<String> list = new ArrayList<>();

    static int subject(ArrayList<String> items, String item) {
        for (int i = 0; i < 100; i++) {
            items.add(item);
        }
        return items.size();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(list, "item"));
        }
    }
}
