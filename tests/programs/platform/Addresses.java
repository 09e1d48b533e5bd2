// Covers what needs no network of java.net, references and cleaners, and the failures that libraries fall back on.
import java.io.IOException;
import java.lang.ref.*;
import java.net.*;
import java.util.*;

public class Addresses {
    public static void main(String[] args) throws Exception {
        for (String text : List.of("10.1.2.3", "127.0.0.1", "::1", "2001:db8::7", "::ffff:1.2.3.4")) {
            InetAddress address = InetAddress.getByName(text);
            System.out.println(address + " " + address.getAddress().length + " " + address.isLoopbackAddress() + " "
                    + address.isSiteLocalAddress() + " " + address.hashCode());
        }
        System.out.println(InetAddress.getLoopbackAddress() + " " + new InetSocketAddress(80).getPort() + " "
                + InetSocketAddress.createUnresolved("example.org", 443));
        URL local = URI.create("http://localhost/").toURL();
        System.out.println(new HashSet<>(List.of(local)).contains(URI.create("http://127.0.0.1:80/").toURL()));
        try {
            new ProcessBuilder("/no/such/program").start();
        } catch (IOException e) {
            System.out.println(e.getMessage().split(":")[0]);
        }
        try {
            Runtime.getRuntime().loadLibrary("no-such-library");
        } catch (UnsatisfiedLinkError e) {
            System.out.println("no library");
        }
        references();
    }

    static void references() throws InterruptedException {
        Object held = new StringBuilder("held");
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        for (Reference<Object> reference : List.of(new WeakReference<>(held, queue), new SoftReference<>(held, queue),
                new PhantomReference<>(held, queue))) {
            System.out.println(reference.get() + " " + reference.refersTo(held) + " " + queue.poll() + " "
                    + reference.enqueue() + " " + (queue.remove(1) == reference) + " " + reference.get());
        }
        Cleaner.Cleanable cleanable = Cleaner.create().register(held, () -> System.out.println("cleaned"));
        cleanable.clean();
        cleanable.clean();
        System.out.println(new WeakHashMap<>(Map.of(held, 1)) + " " + queue.remove(1));
    }
}
