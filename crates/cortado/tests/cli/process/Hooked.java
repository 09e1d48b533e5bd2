import java.io.File;
import java.util.concurrent.CountDownLatch;

/** Passes the time in the way that its argument names, until a signal runs its shutdown hook. */
public class Hooked {
    static long hash;

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        File scratch = new File("scratch");
        scratch.createNewFile();
        scratch.deleteOnExit();
        System.out.println("started");
        switch (args[0]) {
            case "wait" -> new CountDownLatch(1).await();
            case "read" -> System.in.read();
            default -> {
                for (long i = 0; i < Long.MAX_VALUE; i++) hash = hash * 31 ^ i;
            }
        }
        System.out.println("ended " + hash);
    }
}
