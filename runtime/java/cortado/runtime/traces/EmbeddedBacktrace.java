package cortado.runtime.traces;

import cortado.runtime.link.Cold;
import java.util.Arrays;

/** A backtrace whose frames are in the module's own table. */
@Cold
final class EmbeddedBacktrace extends Backtrace {
    private final int[] keys;

    EmbeddedBacktrace(int[] keys) {
        this.keys = keys;
    }

    @Override
    public StackTraceElement[] elements() {
        int[] frames = frames();
        StackTraceElement[] elements = new StackTraceElement[frames.length];
        for (int i = 0; i < frames.length; i++) {
            elements[i] = EmbeddedTable.get().element(frames[i]);
        }
        return elements;
    }

    @Override
    public String nullMessage() {
        int[] frames = frames();
        return frames.length == 0 ? null : EmbeddedTable.get().nullMessage(frames[0]);
    }

    private int[] frames() {
        EmbeddedTable table = EmbeddedTable.get();
        int[] frames = new int[keys.length];
        int count = 0;
        boolean isBelowThread = false;
        for (int key : keys) {
            boolean isSaved = key < 0;
            int frame = isSaved || Traces.keysAreOffsets() ? table.frameOf(key) : key;
            isBelowThread = !isSaved && (isBelowThread || frame == BOTTOM);
            for (; !isBelowThread && frame != 0 && count < MAX_FRAMES; frame = table.callerOf(frame)) {
                if (count > 0 || !table.fillsInTrace(frame)) {
                    frames = count < frames.length ? frames : Arrays.copyOf(frames, 2 * count);
                    frames[count++] = frame;
                }
            }
        }
        return Arrays.copyOf(frames, count);
    }
}
