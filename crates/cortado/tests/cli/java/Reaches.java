import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** Tries each argument, which is a URL of the scheme {@code http}, {@code https}, {@code tcp} or {@code listen}. */
public class Reaches {
    public static void main(String[] args) {
        for (String argument : args) {
            try {
                System.out.println(reach(URI.create(argument)));
            } catch (IOException failure) {
                boolean isDenied = failure.toString().contains("--allow-net");
                System.out.println(isDenied ? "denied" : failure.getClass().getSimpleName());
            }
        }
    }

    static String reach(URI uri) throws IOException {
        switch (uri.getScheme()) {
            case "tcp":
                new Socket(InetAddress.getByName(uri.getHost()), uri.getPort()).close();
                return "connected";
            case "listen":
                try (ServerSocket server = new ServerSocket()) {
                    server.bind(new InetSocketAddress(uri.getHost(), uri.getPort()));
                    return "listening";
                }
            default:
                try (InputStream body = uri.toURL().openStream()) {
                    return new String(body.readAllBytes());
                }
        }
    }
}
