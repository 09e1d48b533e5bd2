import java.util.concurrent.CountDownLatch;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Callers are still known after a thread has been suspended, and while it is. */
public class CallersInThreads {
    static final CountDownLatch RELEASE = new CountDownLatch(1);

    static void print(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            if (frame.getClassName().equals("CallersInThreads")) {
                System.out.println("  " + frame.getMethodName() + ":" + frame.getLineNumber());
            }
        }
    }

    static void inner(int depth) throws InterruptedException {
        if (depth > 0) {
            inner(depth - 1);
        } else {
            RELEASE.await();
            print(new Throwable().getStackTrace());
        }
    }

    static void work() {
        try {
            inner(2);
            Logger logger = Logger.getAnonymousLogger();
            logger.setUseParentHandlers(false);
            logger.addHandler(new Handler() {
                @Override
                public void publish(LogRecord record) {
                    Thread.yield();
                    System.out.println(record.getSourceClassName() + " " + record.getSourceMethodName());
                }

                @Override
                public void flush() {}

                @Override
                public void close() {}
            });
            logger.info(() -> "done");
        } catch (InterruptedException exception) {
            throw new IllegalStateException(exception);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(CallersInThreads::work);
        worker.start();
        while (worker.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        System.out.println("waiting:");
        print(worker.getStackTrace());
        System.out.println("resumed:");
        RELEASE.countDown();
        worker.join();
    }
}
