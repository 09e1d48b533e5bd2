import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Both ends of TLS. The stores {@code own} and {@code other} each have a key for 127.0.0.1. */
public class SecureSockets {
    static final char[] PASSWORD = "secret".toCharArray();

    public static void main(String[] args) throws Exception {
        SSLContext own = context("own");
        try (ServerSocket server =
                own.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            new Thread(() -> echo(server)).start();
            int port = server.getLocalPort();
            System.out.println(call(own, "TLSv1.3", "127.0.0.1", port));
            System.out.println(call(own, "TLSv1.2", "127.0.0.1", port));
            System.out.println("wrong name: " + call(own, "TLSv1.3", "localhost", port));
            System.out.println("wrong root: " + call(context("other"), "TLSv1.3", "127.0.0.1", port));
            SSLContext standard = SSLContext.getInstance("TLS");
            TrustManagerFactory roots = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            roots.init((KeyStore) null);
            standard.init(null, roots.getTrustManagers(), null);
            String failure = call(standard, "TLSv1.3", "127.0.0.1", port);
            System.out.println("default roots: " + failure.split(":")[0]);
            System.err.println(failure);
        }
    }

    static SSLContext context(String file) throws Exception {
        KeyStore store = KeyStore.getInstance(new File(file), PASSWORD);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        TrustManagerFactory roots = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD);
        roots.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), roots.getTrustManagers(), null);
        return context;
    }

    static void echo(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                socket.getOutputStream().write(socket.getInputStream().readNBytes(40_000));
            } catch (IOException e) {
                // The client says what has gone wrong.
            }
        }
    }

    static String call(SSLContext context, String protocol, String host, int port) {
        try (SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(host, port)) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setProtocols(new String[] {protocol});
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.getOutputStream().write(new byte[40_000]);
            return socket.getSession().getCipherSuite() + " " + socket.getSession().getPeerPrincipal() + " "
                    + socket.getInputStream().readAllBytes().length;
        } catch (IOException e) {
            return e.toString();
        }
    }
}
