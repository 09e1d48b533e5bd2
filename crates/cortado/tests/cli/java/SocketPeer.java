import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;

/** Runs on HotSpot, and treats each caller as the caller's first byte asks. */
public class SocketPeer {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final int SOCKS_5 = 5;

    /** What must stay open. */
    static final List<Object> KEPT = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 50, LOOPBACK)) {
            int full = fullPort();
            System.out.println("port " + server.getLocalPort());
            while (true) {
                try (Socket socket = server.accept()) {
                    serve(socket, full);
                }
            }
        }
    }

    static void serve(Socket socket, int full) throws IOException {
        DataInputStream input = new DataInputStream(socket.getInputStream());
        DataOutputStream output = new DataOutputStream(socket.getOutputStream());
        switch (input.read()) {
            case 'w' -> output.writeUTF("whole");
            case 'c' -> output.write(new byte[] {0, 9, 'c', 'u', 't'});
            case 'r' -> socket.setSoLinger(true, 0);
            case 's' -> input.read();
            case 'f' -> output.writeUTF(String.valueOf(full));
            case 'u' -> output.writeUTF(String.valueOf(unusedPort()));
            case SOCKS_5 -> {
                input.skipNBytes(input.read());
                output.write(new byte[] {SOCKS_5, 0});
                input.skipNBytes(10);
                output.write(new byte[] {SOCKS_5, 0, 0, 1, 127, 0, 0, 1, 0, 0});
                output.writeUTF("asked for " + (char) input.read() + " through the proxy");
            }
            default -> {}
        }
    }

    /** That of a listener whose queue is full, so that the system ignores further callers. */
    static int fullPort() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        KEPT.add(server);
        try {
            for (int i = 0; i < 100; i++) {
                Socket filler = new Socket();
                KEPT.add(filler);
                filler.connect(server.getLocalSocketAddress(), 200);
            }
        } catch (SocketTimeoutException e) {
            return server.getLocalPort();
        }
        throw new IOException("the queue does not fill");
    }

    /** A port that is bound, so that nobody else takes it, but on which nobody listens. */
    static int unusedPort() throws IOException {
        Socket holder = new Socket();
        KEPT.add(holder);
        holder.bind(new InetSocketAddress(LOOPBACK, 0));
        return holder.getLocalPort();
    }
}
