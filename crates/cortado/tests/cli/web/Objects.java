import cortado.annotation.Export;
import java.util.Iterator;
import java.util.List;

/** Takes interfaces that JavaScript objects implement. */
@Export
public final class Objects {
    private Objects() {}

    public interface Named {
        String name();
    }

    public interface Store<T> extends Named {
        T get(String key);

        void put(String key, T value);

        void neverCalled(List<String> list);

        default String describe() {
            return "the store " + name();
        }
    }

    public static String use(Store<Integer> store) {
        store.put("b", store.get("a") + 1);
        return store.describe();
    }

    public static Store<Integer> same(Store<Integer> store) {
        return store;
    }

    public static String join(Iterable<String> words) {
        StringBuilder text = new StringBuilder();
        for (Iterator<String> iterator = words.iterator(); iterator.hasNext(); ) {
            text.append(iterator.next());
        }
        return text.toString();
    }

    public static String nameOf(Named named) {
        return named.name();
    }

    public static void run(Runnable task) {
        task.run();
    }
}
