import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Uses the network as its first argument says. */
public class SocketCalls {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "call" -> call(loopback(args[1]));
            case "flood" -> flood(loopback(args[1]), args[2]);
            default -> Arrays.stream(args).forEach(name -> show(name, () -> List.of(InetAddress.getAllByName(name))));
        }
    }

    static SocketAddress loopback(String port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    }

    static void show(String what, Callable<Object> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Exception e) {
            System.out.println(what + ": " + e);
        }
    }

    /** The peer is a {@code SocketPeer}. */
    static void call(SocketAddress peer) throws IOException {
        SocketAddress full = loopback(ask(new Socket(), peer, 'f'));
        SocketAddress unused = loopback(ask(new Socket(), peer, 'u'));
        for (Callable<Socket> kind : List.<Callable<Socket>>of(Socket::new, () -> SocketChannel.open().socket())) {
            for (String reply : List.of("whole", "empty", "cut off", "reset", "silence")) {
                show(reply, () -> ask(kind.call(), peer, reply.charAt(0)));
            }
            show("refused", () -> ask(kind.call(), unused, 'w'));
            show("ignored", () -> {
                try (Socket socket = kind.call()) {
                    socket.connect(full, 50);
                    return "connected";
                }
            });
        }
        Proxy proxy = new Proxy(Proxy.Type.SOCKS, peer);
        show("own proxy", () -> ask(new Socket(proxy), unused, 'a'));
        ProxySelector.setDefault(new ProxySelector() {
            @Override
            public List<Proxy> select(URI uri) {
                return List.of(proxy);
            }

            @Override
            public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
        });
        show("default proxy", () -> ask(new Socket(), unused, 'b'));
    }

    static String ask(Socket socket, SocketAddress address, char request) throws IOException {
        try (socket) {
            socket.connect(address, 60_000);
            socket.setSoTimeout(request == 's' ? 50 : 60_000);
            socket.getOutputStream().write(request);
            return new DataInputStream(socket.getInputStream()).readUTF();
        }
    }

    /** Writes until there is no more room, says how much that was, and ends. */
    static void flood(SocketAddress peer, String ending) throws Exception {
        SocketChannel channel = SocketChannel.open(peer);
        channel.configureBlocking(false);
        ByteBuffer block = ByteBuffer.allocate(100_000);
        long written = 0;
        for (int refusals = 0; refusals < 5; ) {
            int count = channel.write(block.clear());
            written += count;
            refusals = count == 0 ? refusals + 1 : 0;
            Thread.sleep(count == 0 ? 10 : 0);
        }
        System.out.println(written);
        if (ending.contains("close")) {
            channel.close();
        }
        if (ending.contains("exit")) {
            System.exit(0);
        }
    }
}
