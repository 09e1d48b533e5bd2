package cortado.runtime.lang;

import cortado.runtime.Stage;
import cortado.runtime.host.Traces;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Exceptions record a stack trace only if the program is built with them. */
@Patch("java/lang/Throwable")
final class ThrowablePatch {
    @Alias
    private static StackTraceElement[] UNASSIGNED_STACK;

    @Alias
    private StackTraceElement[] stackTrace;

    @Alias
    private Object backtrace;

    @Replace
    Throwable fillInStackTrace() {
        if (!Stage.isBuildTime() && Traces.areEnabled() && stackTrace != null) {
            backtrace = Traces.capture();
            stackTrace = UNASSIGNED_STACK;
        }
        return (Throwable) (Object) this;
    }

    @Replace
    private StackTraceElement[] getOurStackTrace() {
        if (!Stage.isBuildTime() && Traces.areEnabled() && stackTrace == UNASSIGNED_STACK && backtrace != null) {
            stackTrace = Traces.decode((int[]) backtrace, getClass());
        }
        return stackTrace == null ? UNASSIGNED_STACK : stackTrace;
    }

    /** Libraries that look for their caller count on a frame, so a missing trace has one that says so. */
    @Replace
    StackTraceElement[] getStackTrace() {
        if (!Traces.areEnabled() && stackTrace == UNASSIGNED_STACK) {
            return new StackTraceElement[] {new StackTraceElement("cortado", "traceNotRecorded", "build with -g", -1)};
        }
        return getOurStackTrace().clone();
    }

    @SuppressWarnings("serial")
    @Patch("java/lang/NullPointerException")
    static final class NullPointerExceptionPatch extends RuntimeException {
        @Replace
        private String getExtendedNPEMessage() {
            return null;
        }

        @Replace
        public Throwable fillInStackTrace() {
            return super.fillInStackTrace();
        }
    }
}
