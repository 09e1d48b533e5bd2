package cortado.runtime.threads;

/** The locks of the classes whose initialisers are running and may suspend. Compiled code calls this. */
final class ClassLocks {
    private static Lock first;

    private ClassLocks() {}

    static final class Lock {
        final int number;
        final Monitor monitor = new Monitor();
        Lock next;

        Lock(int number) {
            this.number = number;
        }
    }

    static void lock(int number) {
        Lock lock = find(number);
        if (lock == null) {
            lock = new Lock(number);
            lock.next = first;
            first = lock;
        }
        lock.monitor.lock(lock);
    }

    static void unlock(int number) {
        Lock lock = find(number);
        lock.monitor.unlock();
        if (lock == first && lock.monitor.owner == null) {
            first = lock.next;
        }
    }

    private static Lock find(int number) {
        Lock lock = first;
        while (lock != null && lock.number != number) {
            lock = lock.next;
        }
        return lock;
    }
}
