import com.sun.net.httpserver.HttpsServer;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URL;
import java.net.http.HttpClient;
import java.util.concurrent.Callable;
import javax.net.ssl.HttpsURLConnection;

/** Asks for what no host can do, and for addresses that a host would misread. Its test gives it a mock for fetch. */
public class Refusals {
    public static void main(String[] args) {
        show(() -> read("https://127.0.0.1:1/"));
        for (String host : new String[] {"0177.0.0.1:1", "0x7f.1:1", "127.0.0.%31:1", "127.0.0.1:0"}) {
            show(() -> read("http://" + host + "/"));
        }
        show(() -> HttpClient.newHttpClient().newWebSocketBuilder());
        show(() -> HttpsServer.create());
        Proxy proxy = new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved("localhost", 1));
        show(() -> new URL("http://127.0.0.1:1/").openConnection(proxy));
        show(() -> {
            HttpsURLConnection connection = (HttpsURLConnection) new URL("https://127.0.0.1:1/").openConnection();
            connection.setHostnameVerifier((name, session) -> false);
            return connection.getResponseCode();
        });
        System.setProperty("javax.net.ssl.trustStore", "own.p12");
        show(() -> read("https://127.0.0.1:1/"));
        System.setProperty("cortado.http.hostTls", "true");
        show(() -> read("https://127.0.0.1:1/"));
    }

    static String read(String url) throws Exception {
        return new String(new URL(url).openStream().readAllBytes());
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception refusal) {
            System.out.println(refusal);
        }
    }
}
