import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.CookieManager;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;

/** Uses both of the JDK's HTTP clients on {@code Peer.java}, whose port is the argument. */
public class Clients {
    static final HttpClient PLAIN = HttpClient.newHttpClient();
    static final byte[] LARGE = "abcdefg".repeat(300_000).getBytes(UTF_8);
    static final List<String> BAD_REPLIES = List.of("/empty", "/garbage", "/cut-fixed", "/cut-chunked");
    /** Hosts do not tell enough of these for a JVM's exact exception. */
    static final List<String> UNWORDED_FAILURES = List.of("/resets", "/switches");
    static String origin;
    static String refusing;

    public static void main(String[] args) throws Exception {
        origin = "http://127.0.0.1:" + args[0];
        refusing = "http://127.0.0.1:" + text("/unused-port");
        clientBodies();
        clientPolicies();
        clientFailures();
        connectionBodies();
        connectionPolicies();
        connectionFailures();
    }

    static void clientBodies() {
        show("headers", () -> send(PLAIN, to("/show/é?q=%20").header("X-A", "1").header("X-A", "2")));
        show("agent", () -> text("/agent"));
        for (String path : List.of("/none", "/chunked", "/until-close", "/missing")) {
            show(path, () -> send(PLAIN, to(path)));
        }
        HttpRequest head = to("/head").method("HEAD", BodyPublishers.noBody()).build();
        show("head", () -> PLAIN.send(head, BodyHandlers.discarding()).headers().firstValue("content-length"));
        show("post", () -> send(PLAIN, to("/show/").header("Content-Type", "a/b").POST(BodyPublishers.ofString("a"))));
        show("for a proxy", () -> send(PLAIN, to("/show/").header("Proxy-Authorization", "secret")));
        show("empty put", () -> send(PLAIN, to("/show/").PUT(BodyPublishers.noBody())));
        show("large", () -> send(PLAIN, to("/show/").method("REPORT", BodyPublishers.ofByteArray(LARGE))));
        show("streamed", () -> send(PLAIN, to("/show/")
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(LARGE)))));
        show("bytes", () -> PLAIN.send(to("/large").build(), BodyHandlers.ofByteArray()).body().length);
        show("lines", () -> PLAIN.send(to("/chunked").build(), BodyHandlers.ofLines()).body().toList());
        show("paced", () -> paced(PLAIN.send(to("/paced").build(), BodyHandlers.ofInputStream()).body()));
        show("zipped", () -> PLAIN.send(to("/zipped").header("Accept-Encoding", "gzip").build(), info ->
                BodySubscribers.mapping(BodySubscribers.ofByteArray(), bytes -> attempt(() -> {
                    long declared = info.headers().firstValueAsLong("Content-Length").orElse(bytes.length);
                    InputStream body = new ByteArrayInputStream(bytes);
                    boolean isZipped = info.headers().firstValue("Content-Encoding").isPresent();
                    return (declared == bytes.length) + " " + read(isZipped ? new GZIPInputStream(body) : body);
                }))).body());
        show("at once", () -> {
            List<CompletableFuture<String>> replies = new ArrayList<>();
            for (String path : List.of("/paced", "/show/1", "/show/2", "/release")) {
                replies.add(PLAIN.sendAsync(to(path).build(), BodyHandlers.ofString()).thenApply(HttpResponse::body));
            }
            return replies.stream().map(CompletableFuture::join).toList();
        });
    }

    static void clientPolicies() {
        HttpClient client = HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL)
                .cookieHandler(new CookieManager()).authenticator(login("sesame"))
                .connectTimeout(Duration.ofSeconds(30)).build();
        show("unfollowed", () -> send(PLAIN, to("/redirect/302")));
        for (int status : new int[] {301, 303, 307}) {
            HttpRequest.Builder request = to("/redirect/" + status).POST(BodyPublishers.ofString("kept"));
            show("redirect " + status, () -> send(client, request));
        }
        show("loop", () -> send(client, to("/loop")));
        show("cookies", () -> send(client, to("/cookie").header("Cookie", "own=0")));
        show("no login", () -> send(PLAIN, to("/vault/a")));
        show("login", () -> send(client, to("/vault/a")));
        show("remembered", () -> send(client, to("/vault/b")));
        show("wrong login", () -> send(HttpClient.newBuilder().authenticator(login("wrong")).build(), to("/vault/a")));
    }

    static void clientFailures() {
        HttpRequest.Builder refused = HttpRequest.newBuilder(URI.create(refusing));
        show("refused", () -> send(PLAIN, refused));
        show("refused upload", () -> send(PLAIN, refused.copy().POST(BodyPublishers.ofByteArray(LARGE))));
        show("refused later", () -> PLAIN.sendAsync(refused.build(), BodyHandlers.ofString())
                .handle((response, failure) -> failure.getClass() + " " + failure.getCause().getClass()).get());
        for (String path : BAD_REPLIES) {
            show(path, () -> send(PLAIN, to(path)));
        }
        for (String path : UNWORDED_FAILURES) {
            show(path, () -> fails(() -> send(PLAIN, to(path))));
        }
        show("no such port", () -> send(PLAIN, HttpRequest.newBuilder(URI.create("http://127.0.0.1:70000/"))));
        show("publisher fails", () -> send(PLAIN, to("/show/").POST(BodyPublishers.ofInputStream(() -> {
            throw new IllegalArgumentException("on purpose");
        }))));
        show("time-out", () -> send(PLAIN, to("/hangs").timeout(Duration.ofMillis(700))));
        show("after it", () -> text("/hung-up"));
        show("cancelled", () -> {
            CompletableFuture<?> reply = PLAIN.sendAsync(to("/hangs").build(), BodyHandlers.ofString());
            Thread.sleep(700);
            return reply.cancel(true) + " " + text("/hung-up");
        });
        Thread main = Thread.currentThread();
        new Thread(() -> attempt(() -> {
            Thread.sleep(700);
            main.interrupt();
            return null;
        })).start();
        show("interrupted", () -> send(PLAIN, to("/hangs")));
        show("after it", () -> Thread.interrupted() + " " + text("/hung-up"));
        show("abandoned", () -> {
            try (InputStream body = PLAIN.send(to("/stalls").build(), BodyHandlers.ofInputStream()).body()) {
                body.read();
            }
            return text("/hung-up");
        });
    }

    static void connectionBodies() {
        show("stream", () -> read(URI.create(origin + "/show/a?b#c").toURL().openStream()));
        show("agent", () -> read(open("/agent").getInputStream()));
        show("many fields", () -> read(open("/many-fields").getInputStream()));
        show("odd target", () -> read(new URL(origin + "/decoded/<`?{\"a\":<1>}|").openStream()));
        for (String path : List.of("/none", "/chunked", "/until-close", "/missing", "/broken")) {
            show(path, () -> describe(open(path)));
        }
        show("paced", () -> paced(open("/paced").getInputStream()));
        show("large", () -> open("/large").getInputStream().readAllBytes().length);
        show("fields", () -> {
            HttpURLConnection connection = open("/show/");
            connection.setRequestProperty("X-A", "1");
            connection.setRequestProperty("x-a", "2");
            connection.setIfModifiedSince(951_827_696_000L);
            connection.connect();
            return describe(connection) + " " + connection.getHeaderField(0) + " " + connection.getContentType() + " "
                    + connection.getContentLength() + " " + connection.getHeaderFields().get("Content-Type") + " "
                    + connection.getResponseMessage() + " " + attempt(() -> {
                        connection.setRequestProperty("X-B", "late");
                        return null;
                    });
        });
        for (String mode : List.of("kept", "fixed", "chunked")) {
            show(mode, () -> describe(post(open("/show/"), mode, LARGE)));
        }
        show("post of nothing", () -> {
            HttpURLConnection connection = open("/framing");
            connection.setRequestMethod("POST");
            return describe(connection);
        });
        show("read late", () -> {
            List<HttpURLConnection> answered = List.of(open("/chunked"), open("/large"), open("/show/"));
            for (HttpURLConnection connection : answered) {
                connection.getResponseCode();
            }
            return answered.stream().map(it -> attempt(() -> read(it.getInputStream()).hashCode())).toList();
        });
    }

    static void connectionPolicies() {
        for (int status : new int[] {302, 307, 308}) {
            show("redirect " + status, () -> describe(post(open("/redirect/" + status), "kept", "a".getBytes(UTF_8))));
        }
        show("streamed redirect", () -> post(open("/redirect/307"), "fixed", new byte[1]).getInputStream());
        show("loop", () -> open("/loop").getInputStream());
        show("no login", () -> describe(open("/vault/a")));
        Authenticator.setDefault(login("sesame"));
        show("login", () -> describe(open("/vault/a")));
        show("remembered", () -> describe(open("/vault/b")));
        CookieHandler.setDefault(new CookieManager());
        show("cookies", () -> describe(open("/cookie")));
    }

    static void connectionFailures() {
        show("refused", () -> {
            URI.create(refusing).toURL().openConnection().connect();
            return "connected";
        });
        show("refused upload", () ->
                describe(post((HttpURLConnection) URI.create(refusing).toURL().openConnection(), "chunked", LARGE)));
        for (String path : BAD_REPLIES) {
            show(path, () -> read(open(path).getInputStream()));
        }
        for (String path : List.of("/hangs", "/stalls")) {
            HttpURLConnection connection = (HttpURLConnection) attempt(() -> open(path));
            connection.setReadTimeout(700);
            show(path, () -> read(connection.getInputStream()));
            connection.disconnect();
        }
    }

    static HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(origin + path));
    }

    static String text(String path) throws Exception {
        return PLAIN.send(to(path).build(), BodyHandlers.ofString()).body();
    }

    static String send(HttpClient client, HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = client.send(request.build(), BodyHandlers.ofString());
        return response + " " + response.version() + " " + response.previousResponse().map(HttpResponse::statusCode)
                + " " + response.body();
    }

    static HttpURLConnection open(String path) throws IOException {
        return (HttpURLConnection) URI.create(origin + path).toURL().openConnection();
    }

    static HttpURLConnection post(HttpURLConnection connection, String mode, byte[] body) throws IOException {
        connection.setDoOutput(true);
        if (mode.equals("fixed")) {
            connection.setFixedLengthStreamingMode(body.length);
        } else if (mode.equals("chunked")) {
            connection.setChunkedStreamingMode(0);
        }
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body);
        }
        return connection;
    }

    static String describe(HttpURLConnection connection) throws IOException {
        return connection.getResponseCode() + " " + connection.getURL() + " "
                + attempt(() -> read(connection.getInputStream())) + " "
                + (connection.getErrorStream() == null ? "" : read(connection.getErrorStream()));
    }

    /** The server sends the second line only once the first has been read. */
    static String paced(InputStream body) throws Exception {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8))) {
            return lines.readLine() + " " + text("/release") + " " + lines.readLine() + " " + lines.readLine();
        }
    }

    static String read(InputStream body) throws IOException {
        try (body) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    static Authenticator login(String password) {
        return new Authenticator() {
            @Override
            protected PasswordAuthentication getPasswordAuthentication() {
                System.out.println("asked by " + getRequestingHost() + " for " + getRequestingPrompt() + " "
                        + getRequestingScheme());
                return new PasswordAuthentication("ada", password.toCharArray());
            }
        };
    }

    static Object attempt(Callable<?> action) {
        try {
            return action.call();
        } catch (Exception failure) {
            // A JVM quotes the bad status line, and hosts do not tell it.
            return failure.toString().replaceFirst("(ProtocolException): (?!Server redirected).*", "$1");
        }
    }

    static boolean fails(Callable<?> action) throws Exception {
        try {
            action.call();
            return false;
        } catch (IOException failure) {
            return true;
        }
    }

    static void show(String name, Callable<?> action) {
        System.out.println((name + ": " + attempt(action)).replace(origin, "").replace("é", "e"));
    }
}
