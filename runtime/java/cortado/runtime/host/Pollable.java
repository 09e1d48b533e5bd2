package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.threads.Threading;

/**
 * Something that a thread can wait for: a pollable of {@code wasi:io/poll}, a handle that the JavaScript loader marks,
 * or a signal between threads.
 *
 * <p>A wait may end for no reason, so callers retry their non-blocking operation in a loop. An interrupt ends a wait
 * that is interruptible, and stays pending. A wait overwrites scratch memory.
 */
public final class Pollable {
    /** The handle of a pollable that the host does not know. */
    private static final int LOCAL = -1;

    public final int handle;

    /** Whether it has been marked since the last wait for it ended. */
    private boolean isMarked;

    private boolean isClosed;

    Pollable(int handle) {
        this.handle = handle;
    }

    /** Takes ownership of a component's {@code pollable}. */
    public static Pollable of(int handle) {
        return new Pollable(handle);
    }

    /** Makes one whose handle the JavaScript loader can mark. On other hosts it is {@link #local}. */
    @RunTimeOnly
    public static Pollable create() {
        Threading.requireOnEventLoop();
        return Target.isJavaScript ? LoaderEvents.register() : local();
    }

    /** Makes one that only {@link #mark} makes ready. */
    public static Pollable local() {
        return new Pollable(LOCAL);
    }

    /** Waits for at most so many nanoseconds, which may be {@code Timeouts.FOR_EVER}. */
    public void await(long nanos, boolean isInterruptible) {
        awaitAny(new Pollable[] {this}, 1, nanos, isInterruptible);
    }

    /** Waits until one of the first {@code count} pollables is ready or closed. */
    @RunTimeOnly
    public static void awaitAny(Pollable[] pollables, int count, long nanos, boolean isInterruptible) {
        boolean isOver = isInterruptible && Thread.currentThread().isInterrupted();
        for (int i = 0; i < count; i++) {
            isOver |= pollables[i].isMarked || pollables[i].isClosed;
        }
        if (!isOver) {
            block(pollables, count, nanos, isInterruptible);
        }
        for (int i = 0; i < count; i++) {
            pollables[i].isMarked = false;
        }
    }

    /** In a program with threads, a patch makes this run the other threads meanwhile. */
    private static void block(Pollable[] pollables, int count, long nanos, boolean isInterruptible) {
        Threading.requireOnEventLoop();
        if (!Target.isComponent || !WasiPoll.poll(pollables, count, nanos)) {
            ThreadPatch.pause(nanos);
        }
    }

    public boolean isReady() {
        return isClosed || (Target.isComponent && isHosted() ? WasiPoll.isReady(handle) : isMarked);
    }

    /** Whether the host may make it ready. */
    public boolean isHosted() {
        return handle != LOCAL && !isClosed;
    }

    /** Ends the current waits for it, or else the next one. */
    public void mark() {
        isMarked = true;
        wakeWaiters();
    }

    /** Ends all waits for it, now and later. A component must do this before it drops the pollable's parent. */
    public void close() {
        if (Target.isComponent && isHosted()) {
            WasiPoll.drop(handle);
        } else if (Target.isJavaScript && isHosted()) {
            LoaderEvents.release(handle);
        }
        isClosed = true;
        wakeWaiters();
    }

    /** Only a program with threads can have any. */
    private void wakeWaiters() {}
}
