import java.lang.ref.*;

/** A thread waits on a queue for an object that only a dead local of {@code main} holds. */
public class Reaper {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object object = new Object();
        Reference<Object> reference = new WeakReference<>(object, queue);
        Thread reaper = new Thread(() -> {
            try {
                System.out.println("removed " + (queue.remove() == reference));
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        reaper.start();
        System.out.println("alive " + (reference.get() == object));
        object = null;
        System.gc();
        Thread.sleep(20);
        System.out.println("cleared " + (reference.get() == null));
        reaper.join();
    }
}
