package cortado.runtime;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Host;
import cortado.runtime.lang.ShutdownHooks;
import cortado.runtime.lang.StringPatch;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.link.Cold;
import cortado.runtime.traces.Reports;
import java.util.Arrays;

/** What the {@code java} launcher does around {@code main}. */
@Cold
public final class Launcher {
    private Launcher() {}

    static String[] arguments() {
        String[] all = Host.arguments();
        return Arrays.copyOfRange(all, Math.min(1, all.length), all.length);
    }

    /** Calls {@code main} for a handler, which has no other start. The linker writes the code. */
    public static native void runMain();

    static void finish() {
        ShutdownHooks.run();
    }

    static void uncaught(Throwable exception) {
        try {
            if (!ThreadPatch.tryHandlers(exception)) {
                print(Thread.currentThread(), exception);
            }
        } catch (Throwable second) {
            String name = second.getClass().getName();
            System.err.println(StringPatch.joined("\nException: ", name, " thrown from the UncaughtExceptionHandler"));
        }
        fail();
    }

    /** An exception is leaving an export of a component, which has no way to pass it on. */
    static void escaped(Throwable exception) {
        try {
            print(Thread.currentThread(), exception);
        } finally {
            Canonical.trap();
        }
    }

    private static void fail() {
        finish();
        Host.exit(1);
    }

    /** Reports an exception that no handler has taken. */
    public static void print(Thread thread, Throwable exception) {
        Reports.print(StringPatch.joined("Exception in thread \"", thread.getName(), "\" "), exception);
    }
}
