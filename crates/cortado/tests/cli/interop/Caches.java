import cortado.annotation.Export;
import java.lang.ref.*;
import java.nio.ByteBuffer;
import java.util.*;

/** For {@code caches.mjs}. */
public class Caches {
    static final Map<Object, String> MAP = new WeakHashMap<>();
    static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();
    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
    static final List<Reference<?>> WATCHES = new ArrayList<>();

    /** Nothing reads its elements, but it keeps them alive. */
    static List<Object> keys = new LinkedList<>();

    static Reference<Object> localValue;
    static ByteBuffer slice;
    static int cleaned;

    @Export
    static void fill(int count) {
        for (int i = 0; i < count; i++) {
            Object key = new Object();
            MAP.put(key, "value" + i);
            if (i % 100 == 0) {
                keys.add(key);
            }
        }
    }

    @Export
    static int size() {
        return MAP.size();
    }

    @Export
    static int liveKeys() {
        return (int) MAP.keySet().stream().filter(MAP::containsKey).count();
    }

    @Export
    static void dropKeys() {
        keys = new LinkedList<>();
    }

    @Export
    static void watch(Object object, boolean isCancelled) {
        WATCHES.add(new PhantomReference<>(object, QUEUE));
        Cleaner.Cleanable cleanable = Cleaner.create().register(object, () -> cleaned++);
        if (isCancelled) {
            WATCHES.get(WATCHES.size() - 1).clear();
            cleanable.clean();
        }
    }

    @Export
    static int cleaned() {
        return cleaned;
    }

    @Export
    static int poll() {
        return WATCHES.indexOf(QUEUE.poll());
    }

    @Export
    static void setLocals() {
        LOCAL.set("kept");
        Object value = new Object();
        localValue = new WeakReference<>(value);
        new ThreadLocal<>().set(value);
        new InheritableThreadLocal<>().set(value);
    }

    /** A thread drops its stale entries as it gets new ones. */
    @Export
    static String locals() {
        for (int i = 0; i < 100; i++) {
            new InheritableThreadLocal<>().set(i);
        }
        return LOCAL.get() + " " + localValue.refersTo(null);
    }

    /** Gives what a slice of the first buffer holds. Only the slice keeps that buffer alive. */
    @Export
    static int allocate(int bytes) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(bytes);
        if (slice == null) {
            slice = buffer.putInt(8, 42).position(8).slice();
        }
        return slice.getInt(0);
    }
}
