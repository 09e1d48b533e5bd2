package cortado.runtime.lang;

import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;

/** What a JVM writes into a {@code Thread} as it lives and dies. JDK 19 moved some of that to a holder. */
@Patch("java/lang/Thread")
public class ThreadState {
    // The states, in the bits of the JVM Tool Interface.
    public static final int TERMINATED = 0x2;
    public static final int RUNNABLE = 0x5;
    public static final int WAITING = 0x91;
    public static final int TIMED_WAITING = 0xa1;
    public static final int BLOCKED = 0x401;

    @Alias
    public long tid;

    /** The address of the JVM's thread, which is not zero while the thread is alive. */
    @Alias
    private long eetop;

    @Alias
    @Jdk(until = 18)
    private int threadStatus;

    @Alias
    @Jdk(since = 19)
    FieldHolder holder;

    protected ThreadState() {}

    @Patch("java/lang/Thread$FieldHolder")
    @Jdk(since = 19)
    static final class FieldHolder {
        @Alias
        int threadStatus;

        @Alias
        FieldHolder(ThreadGroup group, Runnable task, long stackSize, int priority, boolean isDaemon) {}
    }

    @Patch("java/lang/ThreadGroup")
    static final class Group {
        /** Makes the system group. */
        @Alias
        Group() {}

        @Alias
        @Jdk(until = 18)
        native void add(Thread thread);
    }

    public final Thread asThread() {
        return (Thread) (Object) this;
    }

    public final void setAlive(boolean isAlive) {
        eetop = isAlive ? 1 : 0;
        setStatus(isAlive ? RUNNABLE : TERMINATED);
    }

    public final int status() {
        return Release.feature() < 19 ? threadStatus : holder.threadStatus;
    }

    public final void setStatus(int status) {
        if (Release.feature() < 19) {
            threadStatus = status;
        } else {
            holder.threadStatus = status;
        }
    }

    /** Does for a thread that is not started in the usual way what {@code start} would. */
    public final void joinGroup() {
        if (Release.feature() < 19) {
            ((Group) (Object) asThread().getThreadGroup()).add(asThread());
        }
    }
}
