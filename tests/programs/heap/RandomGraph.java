// Rewires a graph of objects and arrays of all sizes at random, and sums up what can be reached now and then.
import java.util.*;

public class RandomGraph {
    static class Node {
        Object left;
        final long id;
        Object right;

        Node(long id) { this.id = id; }
    }

    static final class Wide extends Node {
        short tag = 5;
        Object extra;

        Wide(long id) { super(id); }
    }

    static final Object[] ROOTS = new Object[1024];
    static final Random RANDOM = new Random(8);

    static Object make(int step) {
        int length = RANDOM.nextInt(200) == 0 ? RANDOM.nextInt(150_000) : RANDOM.nextInt(40);
        return switch (RANDOM.nextInt(6)) {
            case 0 -> new Wide(step);
            case 1 -> new Object[length + 1];
            case 2 -> {
                short[] data = new short[length + 1];
                data[length] = (short) step;
                yield data;
            }
            case 3 -> pick() instanceof Object[] array && array.length < 99 ? array.clone() : "text" + step;
            default -> new Node(step);
        };
    }

    static Object pick() {
        Object object = ROOTS[RANDOM.nextInt(ROOTS.length)];
        for (int hops = RANDOM.nextInt(12); hops > 0; hops--) {
            Object next = object instanceof Node node ? (RANDOM.nextBoolean() ? node.left : node.right)
                    : object instanceof Object[] array ? array[RANDOM.nextInt(Math.min(array.length, 4))] : null;
            object = next == null ? object : next;
        }
        return object;
    }

    static void link(Object from, Object to) {
        if (from instanceof Wide wide && RANDOM.nextBoolean()) {
            wide.extra = to;
        } else if (from instanceof Node node) {
            node.right = node.left;
            node.left = to;
        } else if (from instanceof Object[] array) {
            System.arraycopy(array, 0, array, 1, Math.min(array.length - 1, 50));
            array[0] = array[array.length - 1] = to;
        } else if (to instanceof Node || to instanceof Object[]) {
            link(to, ROOTS[RANDOM.nextInt(ROOTS.length)]);
            ROOTS[RANDOM.nextInt(ROOTS.length)] = to;
        }
    }

    static String summary() {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> work = new ArrayList<>(Arrays.asList(ROOTS));
        long sum = 0;
        while (!work.isEmpty()) {
            Object object = work.remove(work.size() - 1);
            if (object == null || !seen.add(object)) continue;
            if (object instanceof Wide wide) work.add(wide.extra);
            if (object instanceof Node node) Collections.addAll(work, node.left, node.right);
            if (object instanceof Object[] array) Collections.addAll(work, array);
            sum = sum * 31 + (object instanceof Node node ? node.id : object instanceof String text ? text.hashCode()
                    : object instanceof short[] data ? Arrays.hashCode(data) : 1);
        }
        return seen.size() + " " + sum;
    }

    public static void main(String[] args) {
        for (int step = 1; step <= 20_000; step++) {
            Object made = make(step);
            link(made, pick());
            link(pick(), made);
            if (step % 4000 == 0) System.out.println(summary());
        }
    }
}
