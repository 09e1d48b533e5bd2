package cortado.runtime;

import cortado.runtime.link.RunTimeOnly;
import java.util.Arrays;

/** The monitors that the one thread holds. Compiled code reports to this only if the program can ask. */
public final class Monitors {
    /** An entry for each time that a monitor was entered. */
    private static Object[] held = new Object[8];

    private static int count;

    private Monitors() {}

    static void enter(Object lock) {
        if (count == held.length) {
            held = Arrays.copyOf(held, 2 * count);
        }
        held[count++] = lock;
    }

    static void exit(Object lock) {
        int index = find(lock);
        if (index < 0) {
            throw notOwner();
        }
        held[index] = held[--count];
        held[count] = null;
    }

    @RunTimeOnly
    public static boolean holds(Object lock) {
        return find(lock) >= 0;
    }

    public static void requireHeld(Object lock) {
        if (!holds(lock)) {
            throw notOwner();
        }
    }

    private static int find(Object lock) {
        int index = count - 1;
        while (index >= 0 && held[index] != lock) {
            index--;
        }
        return index;
    }

    private static IllegalMonitorStateException notOwner() {
        return new IllegalMonitorStateException("current thread is not owner");
    }
}
