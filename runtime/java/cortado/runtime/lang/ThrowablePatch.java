package cortado.runtime.lang;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.traces.Backtrace;
import cortado.runtime.traces.Traces;
import java.util.List;

/** Gives an exception a backtrace, which becomes a stack trace only when that is asked for. */
@Patch("java/lang/Throwable")
public final class ThrowablePatch {
    @Alias
    private static StackTraceElement[] UNASSIGNED_STACK;

    /** Null if the exception must have no trace. */
    @Alias
    private StackTraceElement[] stackTrace;

    @Alias
    private Object backtrace;

    @Alias
    private static List<Throwable> SUPPRESSED_SENTINEL;

    @Alias
    private List<Throwable> suppressedExceptions;

    @Replace
    Throwable fillInStackTrace() {
        Throwable exception = (Throwable) (Object) this;
        if (!Stage.isBuildTime()) {
            setBacktrace(exception, Traces.of(exception));
        }
        return exception;
    }

    @Replace
    void setStackTrace(StackTraceElement[] elements) {
        Traces.noteReader();
        assignStackTrace(elements);
    }

    @Original("setStackTrace")
    private native void assignStackTrace(StackTraceElement[] elements);

    @Replace
    @RunTimeOnly
    private StackTraceElement[] getOurStackTrace() {
        Traces.noteReader();
        if (stackTrace == UNASSIGNED_STACK && backtrace != null) {
            stackTrace = ((Backtrace) backtrace).elements();
        }
        return stackTrace == null ? UNASSIGNED_STACK : stackTrace;
    }

    @Replace
    StackTraceElement[] getStackTrace() {
        StackTraceElement[] elements = getOurStackTrace();
        if (stackTrace == UNASSIGNED_STACK) {
            Traces.explainAbsence();
        }
        return elements.clone();
    }

    public static void setBacktrace(Throwable exception, Backtrace backtrace) {
        ThrowablePatch own = (ThrowablePatch) (Object) exception;
        own.backtrace = backtrace;
        if (Traces.areRead() && own.stackTrace != null) {
            own.stackTrace = UNASSIGNED_STACK;
        }
    }

    public static Object backtraceOf(Throwable exception) {
        return ((ThrowablePatch) (Object) exception).backtrace;
    }

    /** What {@code printStackTrace} prints. The caller must not change it. */
    public static StackTraceElement[] elementsOf(Throwable exception) {
        return ((ThrowablePatch) (Object) exception).getOurStackTrace();
    }

    /** To the analysis this is false, unless the program suppresses exceptions. */
    public static boolean hasSuppressed(Throwable exception) {
        return ((ThrowablePatch) (Object) exception).suppressedExceptions != SUPPRESSED_SENTINEL;
    }

    @Replace("toString")
    public String describe() {
        String name = getClass().getName();
        String message = ((Throwable) (Object) this).getLocalizedMessage();
        return message == null ? name : StringPatch.joined(name, ": ", message);
    }

    @SuppressWarnings("serial")
    @Patch("java/lang/NullPointerException")
    public static final class NullPointerExceptionPatch extends RuntimeException {
        /** The backtrace of the null check that has made the exception, which outlasts {@code fillInStackTrace}. */
        private transient Object check;

        /** Gives the exception the message of the null check at which it was made. */
        public static NullPointerException explain(NullPointerException exception) {
            ((NullPointerExceptionPatch) (Object) exception).check = ((ThrowablePatch) (Object) exception).backtrace;
            return exception;
        }

        /** Gives it the message of a null check in interpreted code. */
        public static NullPointerException explain(NullPointerException exception, Backtrace check) {
            ((NullPointerExceptionPatch) (Object) exception).check = check;
            return exception;
        }

        @Replace
        public String getMessage() {
            return check == null ? super.getMessage() : ((Backtrace) check).nullMessage();
        }

        @Replace
        public Throwable fillInStackTrace() {
            return super.fillInStackTrace();
        }
    }
}
