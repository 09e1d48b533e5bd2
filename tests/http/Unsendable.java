import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;

/** Makes requests on which Wasmtime would trap, or lose the body. Its argument is the port of a {@code Peer}. */
public class Unsendable {
    public static void main(String[] args) {
        URI uri = URI.create("http://127.0.0.1:" + args[0] + "/show/");
        send(HttpRequest.newBuilder(uri).header("X-Large", "x".repeat(140_000)));
        send(HttpRequest.newBuilder(uri)
                .method("GET", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[3]))));
    }

    static void send(HttpRequest.Builder request) {
        try {
            System.out.println(HttpClient.newHttpClient().send(request.build(), BodyHandlers.ofString()).body());
        } catch (Exception refusal) {
            System.out.println(refusal);
        }
    }
}
