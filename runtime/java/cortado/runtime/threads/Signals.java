package cortado.runtime.threads;

import cortado.runtime.Target;
import cortado.runtime.link.Import;
import cortado.runtime.link.RunTimeOnly;

/**
 * Turns SIGINT, SIGTERM and SIGHUP into {@code Runtime.exit}, so that the shutdown hooks run. As on HotSpot, a daemon
 * thread does that, and so a program that watches for signals has threads.
 */
public final class Signals {
    private static final int NOT_FORWARDED = -1;
    private static final int STATUS_OFFSET = 128;
    private static final long POLL_NANOS = 50_000_000;

    private static boolean isWatching;

    private Signals() {}

    /** From now on, a signal ends the program through its shutdown sequence. WASI preview 1 has no signals. */
    @RunTimeOnly
    public static void watch() {
        if ((Target.isJavaScript || Target.isEmbedded && !Target.isHandler) && !isWatching) {
            isWatching = true;
            if (pending() != NOT_FORWARDED) {
                new Dispatcher().start();
            }
        }
    }

    /** The first signal that the process has got since the first call, zero if none, or {@link #NOT_FORWARDED}. */
    private static int pending() {
        return Target.isJavaScript ? pendingInLoader() : Target.isComponent ? pendingInComponent() : pendingInEngine();
    }

    @Import(module = "js", name = "signal#")
    private static native int pendingInLoader();

    @Import(module = "cortado", name = "pending_signal")
    private static native int pendingInEngine();

    @Import(module = "cortado:run/engine", name = "pending-signal")
    private static native int pendingInComponent();

    private static final class Dispatcher extends Thread {
        Dispatcher() {
            super(systemGroup(), null, "Signal Dispatcher", 0, false);
            setDaemon(true);
        }

        private static ThreadGroup systemGroup() {
            ThreadGroup group = currentThread().getThreadGroup();
            while (group.getParent() != null) {
                group = group.getParent();
            }
            return group;
        }

        @Override
        public void run() {
            int signal;
            while ((signal = pending()) == 0) {
                Scheduler.block(Wait.SLEEP, null, POLL_NANOS);
            }
            LifeCycle.exit(STATUS_OFFSET + signal);
        }
    }
}
