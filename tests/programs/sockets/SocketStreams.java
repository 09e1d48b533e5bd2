// Covers Socket and ServerSocket on loopback: transfers, half-close, options, time-outs, resets and closing.
import java.io.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.CRC32;

public class SocketStreams {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    interface Pair {
        void use(Socket client, Socket served) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        connected(SocketStreams::exchange);
        connected(SocketStreams::options);
        connected(SocketStreams::largeTransfer);
        connected(SocketStreams::timeOutAndGoOn);
        connected(SocketStreams::cutOffReply);
        connected(SocketStreams::writeToClosedPeer);
        connected(SocketStreams::replyOutlivesFailedWrite);
        connected(SocketStreams::closeWhileReading);
        connected(SocketStreams::closeWhileWriting);
        connected(SocketStreams::interruptWhileReading);
        connected(SocketStreams::readBesideBusyThread);
        reset();
        listeners();
        boundClient();
        manyConnections();
    }

    static void connected(Pair test) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 50, LOOPBACK);
                Socket client = new Socket("localhost", server.getLocalPort());
                Socket served = server.accept()) {
            test.use(client, served);
        }
    }

    static void show(String what, Callable<Object> action) {
        System.out.println(what + ": " + outcome(action));
    }

    static String outcome(Callable<Object> action) {
        try {
            return String.valueOf(action.call());
        } catch (Exception e) {
            return e.toString();
        }
    }

    static FutureTask<String> blocked(Callable<Object> action) throws InterruptedException {
        FutureTask<String> task = new FutureTask<>(() -> outcome(action));
        new Thread(task).start();
        Thread.sleep(100);
        return task;
    }

    static void exchange(Socket client, Socket served) throws Exception {
        System.out.println(client.getInetAddress() + " " + client.getLocalAddress() + " " + served.getInetAddress()
                + " " + (client.getLocalPort() == served.getPort())
                + " " + (client.getPort() == served.getLocalPort()));
        client.getOutputStream().write("ping".getBytes());
        while (served.getInputStream().available() < 4) {
            Thread.sleep(1);
        }
        client.shutdownOutput();
        show("request", () -> new String(served.getInputStream().readAllBytes()));
        show("write after shutdown", () -> client.getOutputStream());
        served.getOutputStream().write("pong".getBytes());
        served.close();
        show("reply", () -> new String(client.getInputStream().readAllBytes()) + client.getInputStream().read());
        show("closed", served::getInputStream);
    }

    static void options(Socket client, Socket served) throws Exception {
        System.out.println(client.getTcpNoDelay() + " " + client.getKeepAlive() + " " + client.getSoLinger());
        client.setTcpNoDelay(true);
        client.setKeepAlive(true);
        client.setSoLinger(true, 7);
        client.setReceiveBufferSize(32768);
        client.setOption(StandardSocketOptions.SO_SNDBUF, 32768);
        System.out.println(client.getTcpNoDelay() + " " + client.getOption(StandardSocketOptions.SO_KEEPALIVE) + " "
                + client.getSoLinger() + " " + client.getReceiveBufferSize() + " " + client.getSendBufferSize());
        show("foreign option", () -> client.setOption(StandardSocketOptions.SO_BROADCAST, true));
        show("wrong value", () -> client.setOption(StandardSocketOptions.SO_RCVBUF, -1));
        InputStream input = client.getInputStream();
        FutureTask<String> reader = blocked(input::read);
        client.shutdownInput();
        System.out.println("input shut: " + reader.get() + " " + input.available());
    }

    /** More than the system's buffers hold, so that the writer has to wait. */
    static void largeTransfer(Socket client, Socket served) throws Exception {
        byte[] data = new byte[12 << 20];
        for (int i = 0; i < data.length; i += 61) {
            data[i] = (byte) (i >> 7);
        }
        FutureTask<String> writer = blocked(() -> {
            client.getOutputStream().write(data);
            client.close();
            return "written";
        });
        CRC32 sum = new CRC32();
        byte[] buffer = new byte[50_000];
        long total = 0;
        for (int count; (count = served.getInputStream().read(buffer)) > 0; total += count) {
            sum.update(buffer, 0, count);
        }
        System.out.println(writer.get() + " " + total + " " + sum.getValue());
    }

    static void timeOutAndGoOn(Socket client, Socket served) throws Exception {
        client.setSoTimeout(60);
        long start = System.nanoTime();
        show("silence", client.getInputStream()::read);
        client.setSoTimeout(60_000);
        served.getOutputStream().write(7);
        System.out.println((System.nanoTime() - start >= 60_000_000) + " " + client.getInputStream().read());
    }

    static void cutOffReply(Socket client, Socket served) throws Exception {
        served.getOutputStream().write(new byte[] {0, 9, 'c', 'u', 't'});
        served.close();
        show("cut off", new DataInputStream(client.getInputStream())::readUTF);
    }

    /** A listener that is closed resets the connections that it has not accepted. */
    static void reset() throws Exception {
        ServerSocket server = new ServerSocket(0, 50, LOOPBACK);
        try (Socket victim = new Socket(LOOPBACK, server.getLocalPort())) {
            Thread.sleep(100);
            server.close();
            show("reset", victim.getInputStream()::read);
            show("still reset", victim.getInputStream()::read);
        }
    }

    static void writeToClosedPeer(Socket client, Socket served) throws Exception {
        served.close();
        show("end", client.getInputStream()::read);
        show("write to nobody", () -> {
            for (int i = 0; i < 2000; i++) {
                client.getOutputStream().write(1);
                Thread.sleep(10);
            }
            return "no failure";
        });
    }

    /** As when a server turns down an upload. */
    static void replyOutlivesFailedWrite(Socket client, Socket served) throws Exception {
        served.getOutputStream().write("too large".getBytes());
        served.close();
        try {
            for (byte[] block = new byte[50_000]; ; ) {
                client.getOutputStream().write(block);
            }
        } catch (SocketException e) {
            show("turned down", () -> new String(client.getInputStream().readNBytes(9)));
        }
    }

    static void closeWhileReading(Socket client, Socket served) throws Exception {
        FutureTask<String> reader = blocked(client.getInputStream()::read);
        client.close();
        System.out.println("closed under a reader: " + reader.get() + " " + served.getInputStream().read());
    }

    static void closeWhileWriting(Socket client, Socket served) throws Exception {
        OutputStream output = client.getOutputStream();
        FutureTask<String> writer = blocked(() -> {
            for (byte[] block = new byte[1 << 20]; ; ) {
                output.write(block);
            }
        });
        client.close();
        System.out.println("closed under a writer: " + writer.get());
    }

    static void interruptWhileReading(Socket client, Socket served) throws Exception {
        Thread reader = new Thread(() -> show("interrupted reader",
                () -> client.getInputStream().read() + " " + Thread.interrupted()));
        reader.start();
        Thread.sleep(100);
        reader.interrupt();
        Thread.sleep(20);
        System.out.println(reader.getState());
        served.getOutputStream().write(5);
        reader.join();
    }

    static volatile boolean hasRead;

    static void readBesideBusyThread(Socket client, Socket served) throws Exception {
        FutureTask<String> reader = blocked(() -> hasRead = client.getInputStream().read() == 3);
        served.getOutputStream().write(3);
        while (!hasRead) {
            // Nothing here waits, so only the scheduler can notice the data.
        }
        System.out.println("not starved: " + reader.get());
    }

    static void listeners() throws Exception {
        ServerSocket server = new ServerSocket(0, 50, LOOPBACK);
        int port = server.getLocalPort();
        show("port in use", () -> new ServerSocket(port, 50, LOOPBACK));
        server.setSoTimeout(30);
        show("nobody calls", server::accept);
        server.setSoTimeout(0);
        FutureTask<String> acceptor = blocked(server::accept);
        server.close();
        System.out.println("closed under an acceptor: " + acceptor.get());
        show("refused", () -> new Socket(LOOPBACK, port));
        try (Socket socket = new Socket()) {
            show("refused in time", () -> {
                socket.connect(new InetSocketAddress(LOOPBACK, port), 60_000);
                return socket;
            });
        }
        show("unresolved", () -> {
            new Socket().connect(InetSocketAddress.createUnresolved("nowhere", port));
            return "connected";
        });
    }

    static void boundClient() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 50, LOOPBACK); Socket client = new Socket()) {
            client.bind(new InetSocketAddress(LOOPBACK, 0));
            int port = client.getLocalPort();
            client.connect(server.getLocalSocketAddress());
            try (Socket served = server.accept()) {
                System.out.println("bound client: " + (port > 0) + " " + (served.getPort() == port));
            }
        }
    }

    static void manyConnections() throws Exception {
        List<Socket> clients = new ArrayList<>();
        try (ServerSocket server = new ServerSocket(0, 50, LOOPBACK)) {
            for (int i = 0; i < 100; i++) {
                clients.add(new Socket(LOOPBACK, server.getLocalPort()));
                Socket served = server.accept();
                new Thread(() -> outcome(() -> {
                    try (served) {
                        return served.getInputStream().transferTo(served.getOutputStream());
                    }
                })).start();
            }
        }
        int sum = 0;
        for (int i = 0; i < 300; i++) {
            Socket client = clients.get(i * 37 % clients.size());
            client.getOutputStream().write(i);
            sum += client.getInputStream().read();
        }
        for (Socket client : clients) {
            client.close();
        }
        System.out.println("echoed " + sum);
    }
}
