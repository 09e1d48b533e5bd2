// What must stay the same when objects move: identity, hashes, contents, and the references in every kind of frame.
import java.util.*;

public class MovingObjects {
    record Link(Link next, int[] payload) {}

    static Object sink;

    static void churn() {
        for (int i = 0; i < 200; i++) {
            sink = new long[2000 + (sink instanceof long[] last ? last.length % 7 : 0)];
        }
    }

    static int descend(int depth, Link above) {
        Link own = new Link(above, new int[] {depth});
        if (depth == 0) {
            churn();
            System.gc();
            return 0;
        }
        return descend(depth - 1, own) + own.payload[0] + (own.next == above ? 1 : 0);
    }

    static void fail(Object witness) {
        churn();
        throw new IllegalStateException("thrown past " + witness);
    }

    /** Its references meet at merges, go round loops in turn, and are needed only by handlers. */
    static String frames(int[] indices) {
        StringBuilder a = new StringBuilder("a"), b = new StringBuilder("b"), c = new StringBuilder("c");
        String onlyInHandler = "h" + indices.length;
        for (int index : indices) {
            StringBuilder spare = index % 2 == 0 ? a : new StringBuilder(a).append(index);
            try {
                if (index == 3) fail(spare);
                a = b;
                b = c.append(indices[index]);
                c = spare;
            } catch (IllegalStateException | ArrayIndexOutOfBoundsException e) {
                a.append(onlyInHandler).append(e.getMessage().length());
            } finally {
                if (index > 4) churn();
            }
        }
        return a + " " + b + " " + c;
    }

    public static void main(String[] args) {
        Object[] objects = new Object[300];
        int[] hashes = new int[objects.length];
        Map<Object, Integer> places = new IdentityHashMap<>();
        for (int i = 0; i < objects.length; i++) {
            sink = new byte[i];
            objects[i] = i % 3 == 0 ? new Object() : i % 3 == 1 ? new char[i] : new Link(null, null);
            hashes[i] = System.identityHashCode(objects[i]);
            places.put(objects[i], i);
        }
        churn();
        for (int i = 0; i < objects.length; i += 2) places.remove(objects[i]);
        for (int i = 0; i < objects.length; i += 2) objects[i] = null;
        System.gc();
        int stable = 0;
        for (int i = 1; i < objects.length; i += 2) {
            if (System.identityHashCode(objects[i]) == hashes[i] && places.get(objects[i]) == i) stable++;
        }
        System.out.println(stable + " stable");

        System.out.println(descend(3000, null));
        System.out.println(frames(new int[] {0, 1, 2, 3, 9, 5, 6, 3, 4}));

        // Memory that is used again must seem new, at sizes on both sides of each of the allocator's limits.
        long dirty = 0;
        for (int length = 1; length < 20_000_000; length = length * 3 / 2 + 1) {
            byte[] bytes = new byte[length];
            double[] doubles = new double[length / 8];
            for (byte value : bytes) dirty += value;
            for (double value : doubles) dirty += Double.doubleToRawLongBits(value);
            Arrays.fill(bytes, (byte) 1);
            Arrays.fill(doubles, 0.1);
            sink = bytes.clone();
        }
        System.out.println(dirty + " " + ((byte[]) sink).length);
    }
}
