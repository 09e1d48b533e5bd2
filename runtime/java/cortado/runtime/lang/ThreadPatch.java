package cortado.runtime.lang;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.Monitors;
import cortado.runtime.Release;
import cortado.runtime.Unsupported;
import cortado.runtime.host.Host;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.BuiltInLoader;
import cortado.runtime.threads.Threading;
import java.util.Objects;

/** The main thread. A program that starts others gets the patches of the package {@code threads} on top. */
@Patch("java/lang/Thread")
public final class ThreadPatch {
    public static final long FOR_EVER = -1;

    @Alias
    private static Thread.UncaughtExceptionHandler defaultUncaughtExceptionHandler;

    @Alias
    private Thread.UncaughtExceptionHandler uncaughtExceptionHandler;

    @Alias
    private String name;

    @Alias
    private long tid;

    @Alias
    private ClassLoader contextClassLoader;

    /** The address of the JVM's thread, which is not zero while the thread is alive. */
    @Alias
    private long eetop;

    @Alias
    @Jdk(until = 18)
    private ThreadGroup group;

    @Alias
    @Jdk(until = 18)
    private int priority;

    @Alias
    @Jdk(until = 18)
    private int threadStatus;

    @Alias
    @Jdk(since = 19)
    private FieldHolder holder;

    @Alias
    @Jdk(since = 19)
    private Object interruptLock;

    @Alias
    @Jdk(until = 18)
    private Object blockerLock;

    @Alias
    @Jdk(since = 20)
    private Object scopedValueBindings;

    private ThreadPatch() {}

    @Patch("java/lang/Thread$FieldHolder")
    @Jdk(since = 19)
    static final class FieldHolder {
        @Alias
        int threadStatus;

        @Alias
        FieldHolder(ThreadGroup group, Runnable task, long stackSize, int priority, boolean isDaemon) {}
    }

    @Patch("java/lang/ThreadGroup")
    static final class ThreadGroupPatch {
        /** Makes the system group. */
        @Alias
        ThreadGroupPatch() {}
    }

    private static final class Main {
        /** Alive and runnable, in the bits of the JVM Tool Interface. */
        static final int RUNNING = 5;

        static final ThreadPatch THREAD = create();
        static ThreadPatch current = THREAD;

        static Object[] scopedValueCache;

        /** The constructor asks for the current thread, so it cannot make the first. */
        private static ThreadPatch create() {
            ThreadPatch thread = BuildTimeObjects.allocate(ThreadPatch.class);
            thread.name = "main";
            thread.eetop = 1;
            thread.contextClassLoader = BuiltInLoader.application();
            thread.adopt(new ThreadGroup((ThreadGroup) (Object) new ThreadGroupPatch(), "main"));
            return thread;
        }
    }

    @Jdk(until = 18)
    private void adoptInPlace(ThreadGroup mainGroup) {
        tid = 1;
        group = mainGroup;
        priority = Thread.NORM_PRIORITY;
        threadStatus = Main.RUNNING;
        blockerLock = new Object();
    }

    @Jdk(since = 19)
    private void adoptThroughHolder(ThreadGroup mainGroup) {
        tid = Release.feature() < 24 ? 1 : 3;
        holder = new FieldHolder(mainGroup, null, 0, Thread.NORM_PRIORITY, false);
        holder.threadStatus = Main.RUNNING;
        interruptLock = new Object();
        scopedValueBindings = Thread.class;
    }

    private void adopt(ThreadGroup mainGroup) {
        if (Release.feature() < 19) {
            adoptInPlace(mainGroup);
        } else {
            adoptThroughHolder(mainGroup);
        }
    }

    public static Thread mainThread() {
        return (Thread) (Object) Main.THREAD;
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
        ThreadPatch outer = Main.current;
        Main.current = (ThreadPatch) (Object) thread;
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
        if (nanos != FOR_EVER) {
            Threading.requireOnEventLoop();
        }
        pause(nanos);
    }

    public static void pause(long nanos) {
        if (nanos == FOR_EVER) {
            throw Unsupported.feature("threads, so the only thread would wait for ever");
        }
        Host.sleep(nanos);
    }

    @Replace
    private static void registerNatives() {}

    @Replace
    @RunTimeOnly
    static Thread currentThread() {
        return (Thread) (Object) Main.current;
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
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        block(Math.min(millis, Long.MAX_VALUE / 1_000_000) * 1_000_000, "sleep interrupted");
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
    private static Thread[] getThreads() {
        return new Thread[] {currentThread()};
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
            return Main.THREAD.tid + ++count;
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
}
