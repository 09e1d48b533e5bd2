package cortado.runtime.lang;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Exceptions record no stack trace. */
@Patch("java/lang/Throwable")
final class ThrowablePatch {
    @Alias
    private static StackTraceElement[] UNASSIGNED_STACK;

    @Alias
    private StackTraceElement[] stackTrace;

    @Replace
    Throwable fillInStackTrace() {
        return (Throwable) (Object) this;
    }

    @Replace
    private StackTraceElement[] getOurStackTrace() {
        return stackTrace == null ? UNASSIGNED_STACK : stackTrace;
    }

    @Patch("java/lang/NullPointerException")
    static final class NullPointerExceptionPatch {
        @Replace
        private String getExtendedNPEMessage() {
            return null;
        }

        @Replace
        Throwable fillInStackTrace() {
            return (Throwable) (Object) this;
        }
    }
}
