package cortado.runtime.traces;

import cortado.runtime.heap.Heap;
import cortado.runtime.host.Memory;
import cortado.runtime.lang.StringPatch;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;
import cortado.runtime.link.Intrinsic;

/** A backtrace that the JavaScript loader captures, and looks up in the table beside the module. */
@Cold
final class LoaderBacktrace extends Backtrace {
    // The forms of text that the loader can make of some keys.
    private static final int NULL_MESSAGE = 0;
    private static final int FIELDS = 1;
    /** Gives no text, but has the next lines only count the frames that they share with these. */
    private static final int ENCLOSING = 2;
    /** Each higher number indents the lines by one more tab. */
    private static final int LINES = 3;

    private static final int FIELDS_PER_FRAME = 5;

    /** Whether a name may have characters beyond Latin-1. The linker sets it. */
    private static boolean hasWideNames;

    /** Whether the loader keeps the engine's stack for this object, unparsed. */
    private final boolean isKept;
    /** The keys that follow those of the kept stack, or null. */
    private final int[] keys;

    private LoaderBacktrace(boolean isKept, int[] keys) {
        this.isKept = isKept;
        this.keys = keys;
    }

    static LoaderBacktrace of(int[] keys) {
        return new LoaderBacktrace(false, keys);
    }

    /** If it {@code mayBeOmitted}, the loader spares itself the work for most exceptions of a long burst. */
    static LoaderBacktrace capture(Throwable exception, boolean mayBeOmitted) {
        int kind = mayBeOmitted ? classNumber(exception) : -1;
        // The loader could not tell when an object in a linear heap has died.
        if (Heap.isLinear()) {
            return of(Traces.withSavedFrames(EngineStack.fromScratch(readStack(kind, Memory.base()))));
        }
        LoaderBacktrace backtrace = new LoaderBacktrace(true, Traces.withSavedFrames(null));
        keepStack(backtrace, kind);
        return backtrace;
    }

    @Override
    public StackTraceElement[] elements() {
        String text = text(FIELDS);
        int separators = 0;
        for (int i = 0; i < text.length(); i++) {
            separators += text.charAt(i) == 0 ? 1 : 0;
        }
        StackTraceElement[] elements = new StackTraceElement[(separators + 1) / FIELDS_PER_FRAME];
        String[] fields = new String[FIELDS_PER_FRAME - 1];
        for (int i = 0, at = 0; i < elements.length; i++, at++) {
            for (int field = 0; field < fields.length; field++) {
                int end = text.indexOf(0, at);
                fields[field] = end == at ? null : text.substring(at, end);
                at = end + 1;
            }
            int line = 0;
            for (; at < text.length() && text.charAt(at) != 0; at++) {
                line = 10 * line + text.charAt(at) - '0';
            }
            elements[i] = element(fields[0], fields[1], fields[2], fields[3], line);
        }
        return elements;
    }

    @Override
    public String nullMessage() {
        String message = text(NULL_MESSAGE);
        return message.isEmpty() ? null : message;
    }

    @Override
    public String lines() {
        return text(LINES);
    }

    /** The same for a cause or a suppressed exception, if {@code enclosing} is not null. */
    String linesWithin(LoaderBacktrace enclosing, int tabs) {
        if (enclosing != null) {
            enclosing.text(ENCLOSING);
        }
        return text(LINES + tabs);
    }

    private String text(int form) {
        int count = isKept ? keptStack(this, Memory.base()) : 0;
        if (keys != null) {
            for (int key : keys) {
                Memory.putInt(Memory.base() + 4 * count++, key);
            }
        }
        int length = traceText(Memory.base(), count, form);
        return hasWideNames ? readUtf16(length) : readLatin1(length);
    }

    private static String readUtf16(int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append(traceChar(i));
        }
        return text.toString();
    }

    private static String readLatin1(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) traceChar(i);
        }
        return StringPatch.ofLatin1(bytes);
    }

    @Intrinsic("classNumber")
    private static native int classNumber(Object object);

    @Import(module = "cortado", name = "keep_stack")
    private static native void keepStack(Object owner, int kind);

    /** Writes the offsets of the calls in the kept stack, and gives their number. */
    @Import(module = "cortado", name = "kept_stack")
    private static native int keptStack(Object owner, int address);

    /** The same for the current stack. */
    @Import(module = "cortado", name = "read_stack")
    private static native int readStack(int kind, int address);

    /** Makes a text of so many keys, and gives its length. It is empty if the frames cannot be found. */
    @Import(module = "cortado", name = "trace_text")
    private static native int traceText(int address, int count, int form);

    @Import(module = "cortado", name = "trace_char")
    private static native char traceChar(int index);
}
