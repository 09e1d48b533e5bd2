import java.lang.ref.*;
import java.nio.ByteBuffer;
import java.util.*;

/** Objects die within {@code main}, which never waits, and so is a single job of the event loop. */
public class DeadObjects {
    static Object unread;
    static Reference<Object> toUnread;
    static int cleaned;

    static void fill(Map<Object, Integer> map, List<Object> keys) {
        for (int i = 0; i < 1000; i++) {
            Object key = new Object();
            map.put(key, i);
            if (i % 250 == 0) keys.add(key);
        }
        Object held = new Object();
        unread = held;
        toUnread = new WeakReference<>(held);
        Cleaner.create().register(new Object(), () -> cleaned++);
    }

    public static void main(String[] args) {
        Map<Object, Integer> map = new WeakHashMap<>();
        List<Object> keys = new ArrayList<>();
        fill(map, keys);
        Object fenced = new Object();
        Reference<Object> toFenced = new WeakReference<>(fenced);
        System.gc();
        System.out.println(map.size() + " " + map.get(keys.get(3)) + " " + cleaned);
        System.out.println((toUnread.get() != null) + " " + (toFenced.get() != null));
        Reference.reachabilityFence(fenced);

        // Each loop allocates more than fits at once.
        ByteBuffer slice = ByteBuffer.allocateDirect(4 << 20).putInt(8, 42).position(8).slice();
        for (int i = 0; i < 600; i++) ByteBuffer.allocateDirect(4 << 20);
        long total = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = new byte[50_000];
            total += new WeakReference<>(bytes).get().length + bytes[i];
        }
        System.out.println(slice.getInt(0) + " " + total);
        // One large map, many small ones, and one that no longer grows.
        Map<Object, byte[]> idle = new WeakHashMap<>();
        for (int i = 0; i < 100; i++) idle.put(new Object(), new byte[1]);
        for (int count : new int[] {1, 200}) {
            List<Map<Object, byte[]>> caches = new ArrayList<>();
            while (caches.size() < count) caches.add(new WeakHashMap<>(512));
            for (Object key : keys) caches.get(0).put(key, new byte[1]);
            for (int i = 0; i < 50_000; i++) caches.get(i % count).put(new Object(), new byte[20_000]);
            System.out.print(caches.get(0).keySet().containsAll(keys) + " ");
        }
        // A stale local may hold the last key.
        System.out.println(idle.size() <= 1);
    }
}
