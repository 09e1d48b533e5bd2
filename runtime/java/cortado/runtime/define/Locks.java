package cortado.runtime.define;

import java.util.Arrays;

/** The monitors that the code of an {@link Activation} has entered, the outermost first. */
final class Locks {
    private static final Object[] NONE = {};

    private Object[] objects = NONE;
    int count;
    /** How many of the first the activation really holds. It leaves all others, and then enters those that remain. */
    int intact;

    Object get(int index) {
        return objects[index];
    }

    /** Whether there are just so many, and all are held. */
    boolean are(int held) {
        return count == held && intact == held;
    }

    void add(Object lock) {
        if (count == objects.length) {
            objects = Arrays.copyOf(objects, 2 * count + 2);
        }
        objects[count++] = lock;
    }

    /** A method can leave only the monitors from {@code first} on, which it has entered itself. */
    void remove(Object lock, int first) {
        int index = count - 1;
        while (index >= first && objects[index] != lock) {
            index--;
        }
        if (index < first) {
            throw new IllegalMonitorStateException("current thread is not owner");
        }
        System.arraycopy(objects, index + 1, objects, index, count - index - 1);
        intact = Math.min(intact, index);
        truncate(count - 1);
    }

    void truncate(int size) {
        while (count > size) {
            objects[--count] = null;
        }
        intact = Math.min(intact, size);
    }
}
