// Covers socket channels, selectors and pipes on loopback.
import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.concurrent.*;

public class Selectors {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    interface Pair {
        void use(SocketChannel client, SocketChannel served) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        nonBlockingConnect();
        connected(Selectors::scatterAndGather);
        connected(Selectors::readiness);
        connected(Selectors::backPressure);
        connected(Selectors::interrupt);
        connected(Selectors::closeWhileReading);
        connected(Selectors::adaptor);
        connected(Selectors::busyPolling);
        wakeups();
        pipe();
    }

    static void connected(Pair test) throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
                SocketChannel client = SocketChannel.open(server.getLocalAddress());
                SocketChannel served = server.accept()) {
            test.use(client, served);
        }
    }

    static String outcome(Callable<Object> action) {
        try {
            return String.valueOf(action.call());
        } catch (Exception e) {
            return e.toString();
        }
    }

    static Thread blocked(String what, Callable<Object> action) throws InterruptedException {
        Thread thread = new Thread(
                () -> System.out.println(what + ": " + outcome(action) + " " + Thread.interrupted()));
        thread.start();
        Thread.sleep(100);
        return thread;
    }

    static int nextReady(Selector selector) throws IOException {
        selector.selectedKeys().clear();
        selector.select();
        return selector.selectedKeys().iterator().next().readyOps();
    }

    static void nonBlockingConnect() throws Exception {
        SocketAddress address;
        try (Selector selector = Selector.open();
                ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
                SocketChannel client = SocketChannel.open()) {
            address = server.getLocalAddress();
            server.configureBlocking(false);
            System.out.println(server.accept() + " " + outcome(() -> client.read(ByteBuffer.allocate(1))));
            client.configureBlocking(false);
            if (!client.connect(address)) {
                client.register(selector, SelectionKey.OP_CONNECT);
                selector.select();
            }
            System.out.println(client.finishConnect() + " " + client.getRemoteAddress().equals(address));
            client.register(selector, 0);
            server.register(selector, SelectionKey.OP_ACCEPT);
            System.out.println("acceptable: " + nextReady(selector));
            try (SocketChannel served = server.accept()) {
                System.out.println(served.isBlocking() + " "
                        + served.getRemoteAddress().equals(client.getLocalAddress()));
            }
        }
        try (Selector selector = Selector.open(); SocketChannel client = SocketChannel.open()) {
            client.configureBlocking(false).register(selector, SelectionKey.OP_CONNECT);
            Callable<Object> attempt = () -> client.connect(address) || nextReady(selector) > 0
                    && client.finishConnect();
            System.out.println(outcome(attempt) + " " + client.isOpen());
        }
    }

    static void scatterAndGather(SocketChannel client, SocketChannel served) throws Exception {
        ByteBuffer direct = ByteBuffer.allocateDirect(4).put("cdef".getBytes()).flip();
        ByteBuffer readOnly = ByteBuffer.wrap("-ab".getBytes(), 1, 2).asReadOnlyBuffer();
        ByteBuffer[] sources = {readOnly, ByteBuffer.allocate(0), direct};
        System.out.println(client.write(sources) + " " + direct.remaining() + " " + client.write(direct));
        client.shutdownOutput();
        ByteBuffer[] targets = {ByteBuffer.allocateDirect(1), ByteBuffer.allocate(9).position(2).slice()};
        while (served.read(targets) >= 0) {
            // The bytes may come in parts.
        }
        System.out.println((char) targets[0].get(0) + new String(targets[1].array(), 2, targets[1].position()));
        System.out.println(outcome(() -> served.read(sources[0])) + " " + outcome(() -> client.write(direct.clear())));
    }

    static void readiness(SocketChannel client, SocketChannel served) throws Exception {
        try (Selector selector = Selector.open()) {
            SelectionKey key = served.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            ByteBuffer one = ByteBuffer.allocate(1);
            System.out.println(selector.selectNow() + " " + selector.select(20) + " " + served.read(one));
            client.write(ByteBuffer.wrap(new byte[] {1, 2}));
            System.out.println(nextReady(selector) + " " + selector.selectNow() + " " + served.read(one) + " "
                    + nextReady(selector) + " " + served.read(one.clear()));
            selector.selectedKeys().clear();
            System.out.println("drained: " + selector.selectNow());
            key.interestOps(SelectionKey.OP_READ | SelectionKey.OP_WRITE);
            System.out.println(selector.select(ready -> System.out.println("writable: " + ready.readyOps())));
            key.interestOpsAnd(SelectionKey.OP_READ);
            client.close();
            System.out.println("end: " + nextReady(selector) + " " + served.read(one.clear()));
            key.cancel();
            System.out.println(selector.selectNow() + " " + selector.keys().size() + " " + served.isRegistered());
        }
    }

    /** What a write has taken must arrive, also if the channel is closed while the system has no room for it. */
    static void backPressure(SocketChannel client, SocketChannel served) throws Exception {
        client.configureBlocking(false);
        ByteBuffer block = ByteBuffer.allocate(100_000);
        long written = 0;
        for (int refusals = 0; refusals < 5; ) {
            int count = client.write(block.clear());
            written += count;
            refusals = count == 0 ? refusals + 1 : 0;
            Thread.sleep(count == 0 ? 5 : 0);
        }
        client.close();
        long read = 0;
        for (int count; (count = served.read(block.clear())) > 0; ) {
            read += count;
        }
        System.out.println("lost: " + (written - read));
    }

    static void interrupt(SocketChannel client, SocketChannel served) throws Exception {
        Thread reader = blocked("interrupted", () -> client.read(ByteBuffer.allocate(1)));
        reader.interrupt();
        reader.join();
        System.out.println(client.isOpen() + " " + served.read(ByteBuffer.allocate(1)));
    }

    static void closeWhileReading(SocketChannel client, SocketChannel served) throws Exception {
        Thread reader = blocked("closed", () -> client.read(ByteBuffer.allocate(1)));
        client.close();
        reader.join();
    }

    static void adaptor(SocketChannel client, SocketChannel served) throws Exception {
        Socket socket = client.socket();
        socket.setSoTimeout(30);
        System.out.println(outcome(socket.getInputStream()::read));
        served.socket().getOutputStream().write("adapted".getBytes());
        served.close();
        socket.setSoTimeout(0);
        System.out.println(new String(socket.getInputStream().readAllBytes()));
    }

    /** None of these loops waits, but the host must still get to deliver. */
    static void busyPolling(SocketChannel client, SocketChannel served) throws Exception {
        ByteBuffer one = ByteBuffer.allocate(1);
        client.write(ByteBuffer.wrap(new byte[] {1}));
        InputStream input = served.socket().getInputStream();
        while (input.available() == 0) {}
        System.out.print(input.read());
        served.configureBlocking(false);
        client.write(ByteBuffer.wrap(new byte[] {2}));
        while (served.read(one) == 0) {}
        try (Selector selector = Selector.open()) {
            served.register(selector, SelectionKey.OP_READ);
            client.close();
            while (selector.selectNow() == 0) {}
        }
        System.out.println(" " + one.get(0) + " " + served.read(one.clear()));
    }

    static void wakeups() throws Exception {
        Selector selector = Selector.open();
        System.out.println("woken before: " + selector.wakeup().select());
        Thread waiter = blocked("woken", selector::select);
        selector.wakeup();
        waiter.join();
        waiter = blocked("selection interrupted", selector::select);
        waiter.interrupt();
        waiter.join();
        waiter = blocked("selector closed", selector::select);
        selector.close();
        waiter.join();
        System.out.println(outcome(selector::select));
    }

    static void pipe() throws Exception {
        Pipe pipe = Pipe.open();
        FutureTask<Integer> writer = new FutureTask<>(() -> {
            try (Pipe.SinkChannel sink = pipe.sink()) {
                return sink.write(ByteBuffer.allocate(300_000));
            }
        });
        new Thread(writer).start();
        int total = 0;
        try (Selector selector = Selector.open(); Pipe.SourceChannel source = pipe.source()) {
            source.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            for (int count = 0; count >= 0; count = source.read(ByteBuffer.allocate(40_000))) {
                total += count;
                nextReady(selector);
            }
        }
        System.out.println("piped " + writer.get() + " " + total);
        Pipe broken = Pipe.open();
        broken.source().close();
        System.out.println(outcome(() -> broken.sink().write(ByteBuffer.allocate(1))));
    }
}
