package cortado.runtime.threads;

/** Why a thread is not running. */
enum Wait {
    SLEEP,
    PARK,
    NOTIFICATION,
    MONITOR,
    PROMISE,
    /** It waits for the host, or for a pipe. */
    INPUT,
    INTERRUPTIBLE_INPUT,
    /** It has called {@code System.exit} while the program was ending anyway. */
    EXIT;

    boolean isInterruptible() {
        return isIdle() || this == INTERRUPTIBLE_INPUT;
    }

    /** Whether Java counts the thread as waiting. */
    boolean isIdle() {
        return this == SLEEP || this == PARK || this == NOTIFICATION;
    }

    int status(boolean isTimed) {
        if (this == MONITOR || this == EXIT) {
            return JavaThread.BLOCKED;
        } else if (this == INPUT || this == INTERRUPTIBLE_INPUT) {
            return JavaThread.RUNNABLE;
        }
        return isTimed ? JavaThread.TIMED_WAITING : JavaThread.WAITING;
    }
}
