package cortado.runtime.traces;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;
import java.util.Arrays;

/** The trace table in the module's data, decoded on first use. The back end's {@code traces/table.rs} describes it. */
@Cold
final class EmbeddedTable {
    private static EmbeddedTable instance;

    /** The offset of the next byte to read. */
    private int cursor;

    // The columns, in the order in which they are stored.
    private final int[] classNames = column();
    private final int[] classFiles = column();
    private final int[] classModules = column();
    private final int[] methodClasses = column();
    private final int[] methodNames = column();
    private final int[] frameMethods = column();
    private final int[] frameLines = column();
    private final int[] frameCallers = column();
    private final int[] fillFrames = column();
    private final int[] nullFrames = column();
    private final int[] nullActions = column();
    private final int[] nullReasons = column();
    private final int[] keys = column();
    private final int[] keyFrames = column();
    private final int[] textEnds = column();

    private final int textStart = cursor;
    private final String[] texts = new String[textEnds.length];

    private EmbeddedTable() {}

    static EmbeddedTable get() {
        if (instance == null) {
            instance = new EmbeddedTable();
        }
        return instance;
    }

    /** Zero if the call has none. */
    int frameOf(int key) {
        int row = Arrays.binarySearch(keys, key);
        return row < 0 ? 0 : keyFrames[row];
    }

    /** The frame that this one was inlined into, or zero. */
    int callerOf(int frame) {
        return frameCallers[frame] == 0 ? 0 : frame - frameCallers[frame];
    }

    boolean fillsInTrace(int frame) {
        return Arrays.binarySearch(fillFrames, frame) >= 0;
    }

    StackTraceElement element(int frame) {
        int method = frameMethods[frame];
        int type = methodClasses[method];
        return Backtrace.element(text(classModules[type]), text(classNames[type]), text(methodNames[method]),
                text(classFiles[type]), frameLines[frame]);
    }

    String nullMessage(int frame) {
        int row = Arrays.binarySearch(nullFrames, frame);
        return row < 0 ? null : text(nullActions[row]) + text(nullReasons[row]);
    }

    private String text(int index) {
        if (index != 0 && texts[index] == null) {
            StringBuilder text = new StringBuilder();
            for (cursor = textStart + textEnds[index - 1]; cursor < textStart + textEnds[index]; ) {
                text.append((char) (number() + 64));
            }
            texts[index] = text.toString();
        }
        return texts[index];
    }

    private int[] column() {
        int[] values = new int[number()];
        for (int i = 0, value = 0; i < values.length; i++) {
            value += number();
            values[i] = value;
        }
        return values;
    }

    /** Reads signed LEB128. */
    private int number() {
        long value = 0;
        int bits = 0;
        int word = 0;
        for (boolean hasMore = true; hasMore; bits += 7) {
            word = bits % 28 == 0 ? word(cursor) : word >> 8;
            cursor++;
            value |= (long) (word & 0x7f) << bits;
            hasMore = (word & 0x80) != 0;
        }
        return (int) (value << 64 - bits >> 64 - bits);
    }

    @Import(module = "cortado:builtin", name = "traceWord")
    private static native int word(int offset);
}
