package cortado.runtime.threads;

import cortado.runtime.Futures;
import cortado.runtime.host.Host;
import cortado.runtime.lang.ShutdownHooks;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Cold;
import java.util.ArrayList;

/** Starts and ends threads, and with the last of them the program. */
final class LifeCycle {
    /** The live fibers, in a list. */
    static Fiber oldest;

    private static Fiber youngest;
    private static int nonDaemons;

    /** The fiber that is to get the frames of the export that is being suspended. */
    private static Fiber heir;

    /** Whether {@code main} has been called, and the program has not begun to end. */
    private static boolean isRunning;

    private static boolean isEnding;
    private static int exitStatus;

    private LifeCycle() {}

    static boolean keepsHostAlive() {
        return nonDaemons > 0 || isEnding || Futures.owesPromise();
    }

    static void start(JavaThread thread) {
        Preemption.enable();
        Fiber fiber = new Fiber(thread);
        fiber.top = new Frames.Frame(0, 0, null);
        admit(fiber);
    }

    /** The first frame of a started thread. */
    static void begin() {
        JavaThread thread = Scheduler.current.thread;
        try {
            thread.asThread().run();
        } catch (Throwable exception) {
            reportUncaught(thread, exception);
        }
        end();
    }

    @Cold
    static void reportUncaught(JavaThread thread, Throwable exception) {
        try {
            thread.dispatchUncaughtException(exception);
        } catch (Throwable second) {
            System.err.println("\nException: " + second.getClass().getName()
                    + " thrown from the UncaughtExceptionHandler in thread \"" + thread.asThread().getName() + "\"");
        }
    }

    /** Returns on the main thread. The host has had that so far, and gets another. */
    static void beginMain() {
        JavaThread main = Scheduler.host.thread;
        if (main.asThread() == ThreadPatch.mainThread()) {
            JavaThread host = JavaThread.of(new Thread("host"));
            host.attach(Scheduler.host);
            Scheduler.host.thread = host;
        } else {
            main = newMember("main");
        }
        isRunning = true;
        exitStatus = 0;
        moveTo(main);
    }

    /** Returns on a new thread, for an asynchronous export. */
    static void beginCall() {
        Preemption.enable();
        moveTo(newMember("call"));
    }

    static JavaThread newMember(String name) {
        JavaThread thread = JavaThread.of(new Thread(name));
        thread.asThread().setDaemon(false);
        thread.joinGroup();
        return thread;
    }

    private static void moveTo(JavaThread thread) {
        handOver(new Fiber(thread));
    }

    /** Returns from the innermost export, whose frames become those of this fiber. */
    static void handOver(Fiber fiber) {
        heir = fiber;
        Frames.suspend();
    }

    /** Compiled code calls this when an export that may wait has returned, and then {@link #unpin}. */
    static void adopt() {
        Frames.tryCollect(heir);
    }

    static void unpin() {
        Scheduler.current.pins--;
        Fiber adopted = heir;
        if (adopted != null) {
            heir = null;
            if (!Callback.isLeaving(adopted)) {
                admit(adopted);
            }
            if (!Threading.hasEventLoop) {
                Scheduler.runToEnd();
            }
        }
    }

    private static void admit(Fiber fiber) {
        enlist(fiber);
        Scheduler.wake(fiber);
    }

    static void enlist(Fiber fiber) {
        fiber.thread.attach(fiber);
        fiber.older = youngest;
        if (youngest == null) {
            oldest = fiber;
        } else {
            youngest.younger = fiber;
        }
        youngest = fiber;
        nonDaemons += fiber.thread.asThread().isDaemon() ? 0 : 1;
        Census.count(fiber.thread, 1);
    }

    static void endMain(int status) {
        exitStatus = status;
        end();
    }

    /** Ends the current thread. */
    static void end() {
        Fiber fiber = Scheduler.current;
        JavaThread thread = fiber.thread;
        try {
            thread.exit();
        } finally {
            synchronized (thread) {
                dismiss(fiber);
                thread.notifyAll();
            }
        }
        if (nonDaemons == 0 && isRunning) {
            runHooks();
            if (Threading.hasEventLoop) {
                isEnding = false;
                EventLoop.endMain(exitStatus);
            } else {
                Host.exit(exitStatus);
            }
        }
    }

    private static void dismiss(Fiber fiber) {
        fiber.thread.detach();
        if (fiber.older == null) {
            oldest = fiber.younger;
        } else {
            fiber.older.younger = fiber.younger;
        }
        if (fiber.younger == null) {
            youngest = fiber.older;
        } else {
            fiber.younger.older = fiber.older;
        }
        nonDaemons -= fiber.thread.asThread().isDaemon() ? 0 : 1;
        Census.count(fiber.thread, -1);
    }

    static void exit(int status) {
        if (isEnding) {
            Scheduler.block(Wait.EXIT, null, Timeouts.FOR_EVER);
        }
        runHooks();
        Host.exit(status);
    }

    private static void runHooks() {
        isRunning = false;
        isEnding = true;
        ShutdownHooks.run();
    }

    static void dropAll() {
        while (oldest != null) {
            Fiber fiber = oldest;
            Timers.cancel(fiber);
            fiber.leaveQueue();
            dismiss(fiber);
        }
        isRunning = false;
        isEnding = false;
        Scheduler.current = Scheduler.host;
    }

    /** The live threads that are not virtual. */
    static Thread[] platformThreads() {
        ArrayList<Thread> threads = new ArrayList<>();
        if (Scheduler.current == Scheduler.host) {
            threads.add(Scheduler.host.thread.asThread());
        }
        for (Fiber fiber = oldest; fiber != null; fiber = fiber.younger) {
            if (fiber.thread.isPlatform()) {
                threads.add(fiber.thread.asThread());
            }
        }
        return threads.toArray(new Thread[0]);
    }
}
