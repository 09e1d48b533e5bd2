import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A server with a pool, and its client. The program ends once the server has stopped. */
public class OneProcess {
    static final HttpClient CLIENT = HttpClient.newHttpClient();
    static final BlockingQueue<String> BODIES = new LinkedBlockingQueue<>();

    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        InetSocketAddress address = server.getAddress();
        System.out.println(address.getAddress() + " " + (address.getPort() > 0));
        try {
            HttpServer.create(address, 0);
        } catch (BindException taken) {
            System.out.println(taken);
        }
        ExecutorService pool = Executors.newFixedThreadPool(3);
        CountDownLatch together = new CountDownLatch(3);
        server.setExecutor(pool);
        server.createContext("/meet", exchange -> {
            together.countDown();
            try (exchange) {
                together.await();
                boolean isHere = exchange.getLocalAddress().equals(address);
                byte[] body = (exchange.getRemoteAddress().getAddress() + " " + isHere).getBytes();
                exchange.sendResponseHeaders(201, body.length);
                exchange.getResponseBody().write(body);
            } catch (InterruptedException unexpected) {
                throw new IOException(unexpected);
            }
        });
        server.createContext("/fail", exchange -> {
            throw new IllegalStateException();
        });
        server.createContext("/early", OneProcess::answerAndThenRead);
        server.start();

        String origin = "http://127.0.0.1:" + address.getPort();
        List<CompletableFuture<HttpResponse<String>>> replies = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            replies.add(CLIENT.sendAsync(request(origin + "/meet"), HttpResponse.BodyHandlers.ofString()));
        }
        for (CompletableFuture<HttpResponse<String>> reply : replies) {
            HttpResponse<String> response = reply.get();
            System.out.println(response.statusCode() + " " + response.headers().map().keySet() + " " + response.body());
        }
        try {
            CLIENT.send(request(origin + "/fail"), HttpResponse.BodyHandlers.discarding());
        } catch (IOException dropped) {
            System.out.println(dropped.getClass());
        }
        System.out.println(CLIENT.send(request(origin + "/other"), HttpResponse.BodyHandlers.ofString()).body());
        visitRaw(address);
        server.stop(0);
        pool.shutdown();
        try {
            HttpClient.newHttpClient().send(request(origin), HttpResponse.BodyHandlers.discarding());
        } catch (ConnectException stopped) {
            System.out.println(stopped);
        }
    }

    static void answerAndThenRead(HttpExchange exchange) {
        try (exchange) {
            Thread.sleep(50);
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('!');
            exchange.getResponseBody().flush();
            BODIES.add("read " + new String(exchange.getRequestBody().readAllBytes()));
        } catch (IOException | InterruptedException failure) {
            BODIES.add(failure.toString());
        }
    }

    /** Each client sends the first text, waits for the response, sends the second text and leaves. */
    static void visitRaw(InetSocketAddress address) throws Exception {
        String post = "POST /early HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n";
        String upgrade = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n";
        String[][] visits = {
            {post + "\r\nab", "cd"}, {post + "\r\nab", ""}, {post + upgrade + "\r\nab", "cd"}, {post + "\r\nabcd", null}
        };
        for (String[] visit : visits) {
            try (Socket socket = new Socket(address.getAddress(), address.getPort())) {
                socket.getOutputStream().write(visit[0].getBytes());
                if (visit[1] == null) {
                    socket.shutdownOutput();
                }
                int last;
                do {
                    last = socket.getInputStream().read();
                } while (last >= 0 && last != '!');
                System.out.println(last < 0 ? "unanswered" : "answered");
                if (visit[1] != null) {
                    socket.getOutputStream().write(visit[1].getBytes());
                }
            }
            System.out.println(BODIES.poll(30, TimeUnit.SECONDS));
        }
    }

    static HttpRequest request(String url) {
        return HttpRequest.newBuilder(URI.create(url)).build();
    }
}
