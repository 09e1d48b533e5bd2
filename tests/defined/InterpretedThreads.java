import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;

/** Defined code that spins, waits and blocks lets other threads run, and shows in their view of its stack. */
public class InterpretedThreads extends ClassLoader {
    public static class Guest implements Runnable {
        private final Object lock = new Object();
        private volatile boolean isReleased;
        private int turn;
        private int count;

        @Override
        public void run() {
            try {
                spin();
                alternate();
                race();
                inspect();
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
        }

        private void spin() {
            new Thread(() -> isReleased = true).start();
            while (!isReleased) {
                count++;
            }
            System.out.println("released");
        }

        private void alternate() throws InterruptedException {
            Thread other = new Thread(() -> play(1));
            other.start();
            play(0);
            other.join();
        }

        private void play(int parity) {
            for (int i = 0; i < 3; i++) {
                synchronized (lock) {
                    while (turn % 2 != parity) {
                        try {
                            lock.wait();
                        } catch (InterruptedException unexpected) {
                            return;
                        }
                    }
                    System.out.println("turn " + turn++ + " of " + parity + ", " + Thread.holdsLock(lock));
                    lock.notifyAll();
                }
            }
        }

        private synchronized void increment() {
            int seen = count;
            Thread.yield();
            count = seen + 1;
        }

        private void race() throws InterruptedException {
            count = 0;
            Thread[] racers = new Thread[3];
            for (int i = 0; i < racers.length; i++) {
                racers[i] = new Thread(() -> {
                    for (int round = 0; round < 200; round++) {
                        increment();
                    }
                });
                racers[i].start();
            }
            for (Thread racer : racers) {
                racer.join();
            }
            System.out.println(count);
        }

        private static void block() {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException expected) {
                System.out.println("interrupted");
            }
        }

        private void inspect() throws InterruptedException {
            Thread blocked = new Thread(() -> block());
            blocked.start();
            while (blocked.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
            for (StackTraceElement frame : blocked.getStackTrace()) {
                if (frame.getClassName().endsWith("Guest")) {
                    System.out.println(frame.getMethodName() + ":" + frame.getLineNumber());
                }
            }
            blocked.interrupt();
            blocked.join();
        }
    }

    private Class<?> define(String file) throws IOException {
        try (InputStream input = InterpretedThreads.class.getResourceAsStream(file)) {
            byte[] bytes = input.readAllBytes();
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        Class<?> guest = new InterpretedThreads().define("InterpretedThreads$Guest.class");
        ((Runnable) guest.getConstructor().newInstance()).run();
    }
}
