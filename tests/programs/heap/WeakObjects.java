// References, queues, weak maps and cleaners, when their objects die and when they do not.
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

public class WeakObjects {
    static Object sink;
    static Object kept;

    /** HotSpot enqueues and cleans in threads of its own. */
    static boolean eventually(BooleanSupplier condition) throws InterruptedException {
        for (int i = 0; i < 500 && !condition.getAsBoolean(); i++) {
            System.gc();
            Thread.sleep(2);
        }
        return condition.getAsBoolean();
    }

    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        kept = new int[] {42};
        Reference<Object> strong = new WeakReference<>(kept, queue);
        Reference<Object> soft = new SoftReference<>(new int[] {7});
        Reference<Object> weak = new WeakReference<>(new Object(), queue);
        System.gc();
        System.out.println((strong.get() == kept) + " " + ((int[]) soft.get())[0] + " " + weak.get());
        System.out.println((queue.remove(5000) == weak) + " " + queue.poll());

        Reference<Object> phantom = new PhantomReference<>(kept, queue);
        System.gc();
        System.out.println(phantom.refersTo(kept) + " " + queue.poll());
        kept = null;
        System.gc();
        Set<Object> due = new HashSet<>(List.of(queue.remove(5000), queue.remove(5000)));
        System.out.println(due.equals(Set.of(strong, phantom)) + " " + strong.get() + " " + phantom.refersTo(null));

        // Allocation alone clears one, and the loop must read it anew each time.
        Reference<Object> young = new WeakReference<>(new Object());
        while (young.get() != null) sink = new byte[5000];
        System.out.println("cleared by allocation " + (sink == null || sink instanceof byte[] bytes && bytes[9] == 0));

        Reference<Object> polled = new WeakReference<>(new Object(), queue);
        while (queue.poll() != polled) sink = new byte[5000];

        Object fenced = new Object();
        Reference<Object> toFenced = new WeakReference<>(fenced);
        System.gc();
        System.out.println(toFenced.get() != null);
        Reference.reachabilityFence(fenced);

        Map<Object, String> map = new WeakHashMap<>();
        List<Object> keys = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Object key = new StringBuilder().append(i);
            map.put(key, "value" + i);
            if (i % 50 == 0) keys.add(key);
        }
        System.out.println(eventually(() -> map.size() == keys.size()) + " " + keys.stream().map(map::get).toList());

        Cleaner cleaner = Cleaner.create();
        AtomicInteger cleaned = new AtomicInteger();
        kept = new Object();
        cleaner.register(kept, () -> cleaned.addAndGet(100));
        cleaner.register(new Object(), () -> { throw new IllegalStateException(); });
        cleaner.register(new Object(), () -> cleaned.addAndGet(10)).clean();
        for (int i = 0; i < 3; i++) cleaner.register(new Object(), cleaned::incrementAndGet);
        System.out.println(eventually(() -> cleaned.get() == 13));
        kept = null;
        System.out.println(eventually(() -> cleaned.get() == 113));
    }
}
