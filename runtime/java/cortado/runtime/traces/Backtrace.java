package cortado.runtime.traces;

import cortado.runtime.link.Cold;

/**
 * The calls that were under way at some time. It holds only a key for each, and looks their frames up when it is asked.
 * A negative key stands for a site at which a thread has been suspended.
 */
@Cold
public abstract class Backtrace {
    /** HotSpot's default. */
    protected static final int MAX_FRAMES = 1024;
    /** Some calls are the runtime's, and have no frames. */
    public static final int MAX_CALLS = MAX_FRAMES + 64;
    /** The frame of a call that enters a thread. The calls below it belong to another. */
    static final int BOTTOM = -1;

    protected Backtrace() {}

    /** The innermost comes first. */
    public abstract StackTraceElement[] elements();

    /** The message for the null check that has failed in the innermost frame, or null. */
    public abstract String nullMessage();

    /** The frames as {@code printStackTrace} has them, each with a line feed before it. */
    public String lines() {
        return linesOf(elements());
    }

    static String linesOf(StackTraceElement[] elements) {
        StringBuilder text = new StringBuilder();
        for (StackTraceElement element : elements) {
            text.append("\n\tat ").append(element.toString());
        }
        return text.toString();
    }

    /** The table has an unknown line as zero. */
    static StackTraceElement element(String module, String type, String method, String file, int line) {
        return new StackTraceElement(null, module, null, type, method, file, line == 0 ? -1 : line);
    }
}
