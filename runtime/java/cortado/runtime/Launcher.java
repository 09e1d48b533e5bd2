package cortado.runtime;

import cortado.runtime.host.Host;
import cortado.runtime.host.Traces;
import cortado.runtime.lang.ShutdownHooks;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.link.Cold;
import java.util.Arrays;

/** What the {@code java} launcher does around {@code main}. */
@Cold
public final class Launcher {
    private Launcher() {}

    static String[] arguments() {
        String[] all = Host.arguments();
        return Arrays.copyOfRange(all, Math.min(1, all.length), all.length);
    }

    static void finish() {
        ShutdownHooks.run();
    }

    static void uncaught(Throwable exception) {
        try {
            if (!ThreadPatch.tryHandlers(exception)) {
                print(Thread.currentThread(), exception);
            }
        } catch (Throwable second) {
            System.err.println(
                    "\nException: " + second.getClass().getName() + " thrown from the UncaughtExceptionHandler");
        }
        fail();
    }

    private static void fail() {
        finish();
        Host.exit(1);
    }

    /** Reports an exception that no handler has taken. */
    public static void print(Thread thread, Throwable exception) {
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        if (Traces.areEnabled()) {
            exception.printStackTrace();
        } else {
            describe(exception);
        }
    }

    /** Prints what {@code printStackTrace} would, without the sets and lists that it needs. */
    private static void describe(Throwable exception) {
        System.err.println(exception.toString());
        Throwable cause = exception.getCause();
        for (int depth = 1; cause != null && !isAmongFirst(depth, exception, cause); depth++) {
            System.err.println("Caused by: " + cause);
            cause = cause.getCause();
        }
    }

    private static boolean isAmongFirst(int count, Throwable chain, Throwable cause) {
        for (; count > 0 && chain != cause; count--) {
            chain = chain.getCause();
        }
        return count > 0;
    }
}
