package cortado.runtime.host;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;
import java.util.ArrayList;

/** Captures and decodes stack traces. The back end's {@code traces.rs} describes the table and the shadow stack. */
@Cold
public final class Traces {
    private static final int SHADOW = 1;
    private static final int SHADOW_BYTES = 4 << 20;
    /** HotSpot's default. */
    private static final int MAX_FRAMES = 1024;
    /** Some calls are the runtime's, and have no frames. */
    private static final int MAX_CALLS = MAX_FRAMES + 64;

    /** Set by the linker; zero if exceptions have no traces. */
    private static int mode;

    private Traces() {}

    public static boolean areEnabled() {
        return mode != 0;
    }

    /** The keys of the calls that are under way, the innermost first. */
    public static int[] capture() {
        int first;
        int step;
        int[] keys;
        if (mode == SHADOW) {
            int size = shadowSize();
            first = Memory.base() - SHADOW_BYTES + size - 4;
            step = -4;
            keys = new int[Math.min(size / 4, MAX_CALLS)];
        } else {
            first = Memory.base();
            step = 4;
            keys = new int[backtrace(first, MAX_CALLS)];
        }
        for (int i = 0; i < keys.length; i++) {
            keys[i] = Memory.getInt(first + i * step);
        }
        return keys;
    }

    /** The frames of those calls, less the ones that made the exception. */
    public static StackTraceElement[] decode(int[] keys, Class<?> exception) {
        ArrayList<StackTraceElement> frames = new ArrayList<>();
        for (int key : keys) {
            for (int frame = frameOf(key); frame != 0 && frames.size() < MAX_FRAMES; frame = word(frame + 20)) {
                String type = string(frame);
                String method = string(frame + 4);
                if (!frames.isEmpty() || !makes(exception, type, method)) {
                    String file = string(frame + 8);
                    String module = string(frame + 12);
                    frames.add(new StackTraceElement(null, module, null, type, method, file, word(frame + 16)));
                }
            }
        }
        StackTraceElement[] array = new StackTraceElement[frames.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = frames.get(i);
        }
        return array;
    }

    private static boolean makes(Class<?> exception, String type, String method) {
        while (exception != null && !exception.getName().equals(type)) {
            exception = exception.getSuperclass();
        }
        return exception != null && (method.equals("<init>") || method.equals("fillInStackTrace"));
    }

    /** The frame of the last entry whose key is not above this one. */
    private static int frameOf(int key) {
        int low = 0;
        for (int high = word(0); high - low > 1; ) {
            int middle = low + high >>> 1;
            if (word(4 + 8 * middle) <= key) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return word(8 + 8 * low);
    }

    private static String string(int pointer) {
        int start = word(pointer);
        if (start == 0) {
            return null;
        }
        char[] units = new char[word(start)];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) (word(start + 2 + 2 * i) >>> 16);
        }
        return new String(units);
    }

    @Import(module = "cortado:builtin", name = "traceWord")
    private static native int word(int offset);

    @Import(module = "cortado:builtin", name = "shadowSize")
    private static native int shadowSize();

    /** Writes the offsets in the module of at most so many calls, and gives their number. */
    @Import(module = "cortado", name = "backtrace")
    private static native int backtrace(int address, int limit);
}
