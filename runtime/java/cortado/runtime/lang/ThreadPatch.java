package cortado.runtime.lang;

import cortado.runtime.Monitors;
import cortado.runtime.Unsupported;
import cortado.runtime.host.Host;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.threads.Threading;
import cortado.runtime.traces.Traces;
import java.util.Objects;

/** {@code Thread} in a program that has only one. Any other gets the patches of the package {@code threads} on top. */
@Patch("java/lang/Thread")
public final class ThreadPatch {
    @Alias
    private static Thread.UncaughtExceptionHandler defaultUncaughtExceptionHandler;

    @Alias
    private Thread.UncaughtExceptionHandler uncaughtExceptionHandler;

    private ThreadPatch() {}

    private static final class Main {
        static final Thread THREAD = MainThread.createMain();
        static Thread current = THREAD;

        static Object[] scopedValueCache;
    }

    public static Thread mainThread() {
        return Main.THREAD;
    }

    /** Gives an uncaught exception to the handler that the program has set, and says whether there is one. */
    public static boolean tryHandlers(Throwable exception) {
        Thread.UncaughtExceptionHandler own = ((ThreadPatch) (Object) currentThread()).uncaughtExceptionHandler;
        Thread.UncaughtExceptionHandler handler = own != null ? own : defaultUncaughtExceptionHandler;
        if (handler != null) {
            handler.uncaughtException(currentThread(), exception);
        }
        return handler != null;
    }

    /** Runs a thread to its end, as the current one. */
    static void runInPlace(Thread thread) {
        Thread outer = Main.current;
        Main.current = thread;
        try {
            thread.run();
        } catch (Throwable exception) {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, exception);
        } finally {
            Main.current = outer;
        }
    }

    /** Waits for something that only another thread could bring about, or for the time to pass. */
    public static void block(long nanos, String interruption) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException(interruption);
        }
        if (nanos != Timeouts.FOR_EVER) {
            Threading.requireOnEventLoop();
        }
        pause(nanos);
    }

    public static void pause(long nanos) {
        if (nanos == Timeouts.FOR_EVER) {
            throw Unsupported.feature("threads, so the only thread would wait for ever");
        }
        Host.sleep(nanos);
    }

    @Replace
    @RunTimeOnly
    static Thread currentThread() {
        return Main.current;
    }

    @Replace
    @Jdk(since = 19)
    static Thread currentCarrierThread() {
        return currentThread();
    }

    @Replace
    static boolean holdsLock(Object lock) {
        return Monitors.holds(Objects.requireNonNull(lock));
    }

    @Replace("yield")
    static void giveWay() {}

    @Replace
    static void sleep(long millis) throws InterruptedException {
        block(Timeouts.ofSleep(millis), "sleep interrupted");
    }

    @Replace
    @Jdk(since = 22)
    private static void sleepNanos(long nanos) throws InterruptedException {
        block(nanos, "sleep interrupted");
    }

    @Replace
    @Jdk(since = 21, until = 21)
    private static void sleep0(long nanos) throws InterruptedException {
        block(nanos, "sleep interrupted");
    }

    @Replace
    private void start0() {
        Threading.require();
    }

    @Replace
    public static Thread[] getThreads() {
        return new Thread[] {currentThread()};
    }

    @Replace
    StackTraceElement[] getStackTrace() {
        return (Object) this == currentThread() ? Traces.ofCallers().elements() : new StackTraceElement[0];
    }

    @Replace
    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int i = 0; i < threads.length; i++) {
            traces[i] = threads[i].getStackTrace();
        }
        return traces;
    }

    @Replace
    private void interrupt0() {}

    @Replace
    private static void clearInterruptEvent() {}

    @Replace
    private void setPriority0(int newPriority) {}

    @Replace
    private void setNativeName(String newName) {}

    @Replace
    @Jdk(since = 20)
    static Object[] scopedValueCache() {
        return Main.scopedValueCache;
    }

    @Replace
    @Jdk(since = 20)
    static void setScopedValueCache(Object[] cache) {
        Main.scopedValueCache = cache;
    }

    /** Only needed after a stack overflow has lost the bindings. */
    @Replace
    @Jdk(since = 20)
    static Object findScopedValueBindings() {
        return null;
    }

    @Replace
    @Jdk(since = 20)
    static void ensureMaterializedForStackWalk(Object bindings) {}

    @Patch("java/lang/Thread$ThreadIdentifiers")
    @Jdk(since = 19)
    static final class IdentifiersPatch {
        private static long count;

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        @RunTimeOnly
        static long next() {
            return ((ThreadState) (Object) Main.THREAD).tid + ++count;
        }
    }

    @Patch("java/lang/Thread$ThreadNumbering")
    @Jdk(since = 19)
    static final class NumberingPatch {
        private static int count;

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        @RunTimeOnly
        static int next() {
            return count++;
        }
    }

    /** Without continuations, the JDK binds each virtual thread to an ordinary one. */
    @Patch("jdk/internal/vm/ContinuationSupport")
    @Jdk(since = 19)
    static final class ContinuationSupportPatch {
        @Replace
        private static boolean isSupported0() {
            return false;
        }
    }
}
