package cortado.runtime.threads;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;

/**
 * Tells {@link Callback} of the holds on the JDK's locks that belong to a thread. The state of such a lock is a sum of
 * holds, which only the thread that takes or releases one changes.
 */
final class LockPatches {
    private LockPatches() {}

    @Patch("java/util/concurrent/locks/ReentrantLock$Sync")
    static final class Exclusive {}

    @Patch("java/util/concurrent/locks/ReentrantReadWriteLock$Sync")
    static final class ReadWrite {}

    static void noteChange(Object synchronizer, long change) {
        if (synchronizer instanceof Exclusive || synchronizer instanceof ReadWrite) {
            Callback.countHolds(change);
        }
    }

    @Patch("java/util/concurrent/locks/AbstractQueuedSynchronizer")
    @WithThreads
    static final class IntState {
        @Alias
        private int state;

        @Replace
        void setState(int next) {
            noteChange(this, (long) next - state);
            state = next;
        }

        @Replace
        boolean compareAndSetState(int expected, int next) {
            boolean isSet = trySetState(expected, next);
            noteChange(this, isSet ? (long) next - expected : 0);
            return isSet;
        }

        @Original("compareAndSetState")
        private native boolean trySetState(int expected, int next);
    }

    /** {@code ReentrantReadWriteLock} is built on this in JDK 25. */
    @Patch("java/util/concurrent/locks/AbstractQueuedLongSynchronizer")
    @WithThreads
    static final class LongState {
        @Alias
        private long state;

        @Replace
        void setState(long next) {
            noteChange(this, next - state);
            state = next;
        }

        @Replace
        boolean compareAndSetState(long expected, long next) {
            boolean isSet = trySetState(expected, next);
            noteChange(this, isSet ? next - expected : 0);
            return isSet;
        }

        @Original("compareAndSetState")
        private native boolean trySetState(long expected, long next);
    }
}
