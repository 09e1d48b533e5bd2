import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/** Runs a small heap out of memory in several ways, and goes on each time. */
public class Exhausts {
    record Link(Object side, Link next) {}

    static Link chain;
    static Object sink;

    static int length(Link link) {
        int length = 0;
        for (; link != null; link = link.next) {
            length += ((Link) link.side).side == null ? 1 : 0;
        }
        return length;
    }

    public static void main(String[] args) {
        long limit = Runtime.getRuntime().maxMemory();
        for (int round = 0; round < 2; round++) {
            int made = 0;
            try {
                // No instruction here can throw anything else. The side branches overflow the collector's mark stack.
                for (; ; made++) {
                    chain = new Link(new Link(null, null), chain);
                }
            } catch (OutOfMemoryError e) {
                boolean isWhole = length(chain) == made;
                chain = null;
                System.out.println(e.getMessage() + " " + isWhole + " " + (made * 32L > limit * 0.8));
            }
        }
        try {
            sink = new long[(int) (limit / 8)];
            System.out.println(sink);
        } catch (OutOfMemoryError e) {
            System.out.println("too large " + new byte[(int) (limit * 0.8)].length / (limit / 10));
        }
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            cache.add(new SoftReference<>(new byte[(int) (limit / 10)]));
        }
        System.out.println("soft " + (cache.get(0).get() == null) + " " + (cache.get(39).get() != null));
        for (List<long[]> all = new ArrayList<>(); ; ) {
            all.add(new long[100]);
        }
    }
}
