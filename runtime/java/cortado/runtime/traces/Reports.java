package cortado.runtime.traces;

import cortado.runtime.lang.StringPatch;
import cortado.runtime.lang.ThrowablePatch;
import cortado.runtime.link.Cold;

/** Reports an exception that nothing has caught. */
@Cold
public final class Reports {
    private Reports() {}

    /** An exception that is being printed, and the one that has it as its cause or has suppressed it. */
    private static final class Entry {
        final Throwable exception;
        final Entry outer;

        Entry(Throwable exception, Entry outer) {
            this.exception = exception;
            this.outer = outer;
        }
    }

    public static void print(String caption, Throwable exception) {
        if (Traces.areRead()) {
            System.err.print(caption);
            exception.printStackTrace();
        } else {
            print(caption, exception, null, "");
        }
    }

    /** Prints what {@code printStackTrace} would, without the sets, lists and elements that it needs. */
    private static void print(String caption, Throwable exception, Entry outer, String indent) {
        for (Entry entry = outer; entry != null; entry = entry.outer) {
            if (entry.exception == exception) {
                return;
            }
        }
        String heading = StringPatch.joined(indent, caption, exception.toString());
        System.err.println(StringPatch.joined(heading, lines(exception, outer, indent)));
        Entry entry = new Entry(exception, outer);
        if (ThrowablePatch.hasSuppressed(exception)) {
            for (Throwable suppressed : exception.getSuppressed()) {
                print("Suppressed: ", suppressed, entry, indent + "\t");
            }
        }
        Throwable cause = exception.getCause();
        if (cause != null) {
            print("Caused by: ", cause, entry, indent);
        }
    }

    /** Any other kind of backtrace is made only in a program that reads traces. */
    private static String lines(Throwable exception, Entry outer, String indent) {
        LoaderBacktrace own = (LoaderBacktrace) ThrowablePatch.backtraceOf(exception);
        if (own == null) {
            return "";
        }
        Object enclosing = outer == null ? null : ThrowablePatch.backtraceOf(outer.exception);
        return own.linesWithin((LoaderBacktrace) enclosing, indent.length());
    }

    /** The frames of an exception as {@code printStackTrace} has them, each with a line feed before it. */
    public static String linesOf(Throwable exception) {
        if (!Traces.areRead()) {
            return lines(exception, null, "");
        }
        return Backtrace.linesOf(ThrowablePatch.elementsOf(exception));
    }
}
