import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;

/** A server with a route for each part of {@code com.sun.net.httpserver}. Its {@code main} never returns. */
public class Routes {
    static final ScheduledExecutorService LATER = Executors.newSingleThreadScheduledExecutor();
    static final List<String> NOTES = new ArrayList<>();
    static int visits;

    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/describe", Routes::describe);
        server.createContext("/describe/longer", exchange -> reply(exchange, 200, "the longest prefix"));
        server.createContext("/count", exchange -> reply(exchange, 200, "visit " + ++visits));
        server.createContext("/notes", exchange -> reply(exchange, 200, String.join("\n", NOTES)));
        server.createContext("/unset");
        addBodies(server);
        addFailures(server);
        addFilters(server.createContext("/filtered", exchange -> {
            Object base = exchange.getHttpContext().getAttributes().get("base");
            reply(exchange, 200, exchange.getAttribute("mark") + " " + base);
        }));
        server.createContext("/private", exchange -> reply(exchange, 200, exchange.getPrincipal().getName()))
                .setAuthenticator(new BasicAuthenticator("vault") {
                    @Override
                    public boolean checkCredentials(String user, String password) {
                        return password.equals("sesame");
                    }
                });
        server.start();
        server.createContext("/late", exchange -> reply(exchange, 200, "added after start"));
        System.out.println("listening on " + server.getAddress().getPort());
        new CountDownLatch(1).await();
    }

    static void describe(HttpExchange exchange) throws IOException {
        var headers = exchange.getRequestHeaders();
        exchange.getResponseHeaders().add("Set-Cookie", "a=1");
        exchange.getResponseHeaders().add("Set-Cookie", "b=2");
        reply(exchange, 202, String.join("|", exchange.getRequestMethod(), exchange.getRequestURI().toString(),
                exchange.getRequestURI().getPath(), exchange.getProtocol(), headers.getFirst("x-token"),
                "" + headers.getFirst("Host").startsWith("127.0.0.1:"), exchange.getHttpContext().getPath(),
                Thread.currentThread().getName(), new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    }

    static void addBodies(HttpServer server) {
        server.createContext("/status/", exchange -> {
            exchange.sendResponseHeaders(Integer.parseInt(exchange.getRequestURI().getPath().substring(8)), -1);
        });
        server.createContext("/head", exchange -> {
            exchange.getResponseHeaders().set("Content-Length", "1234");
            exchange.sendResponseHeaders(200, -1);
        });
        server.createContext("/chunks", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                for (int i = 0; i < 3; i++) {
                    body.write(("part " + i + ";").getBytes(UTF_8));
                    body.flush();
                    pause();
                }
            }
        });
        server.createContext("/large", exchange -> {
            exchange.sendResponseHeaders(200, 3_000_000);
            try (OutputStream body = exchange.getResponseBody()) {
                byte[] block = new byte[1000];
                for (int i = 0; i < 3000; i++) {
                    block[i % 1000] = (byte) i;
                    body.write(block);
                }
            }
        });
        server.createContext("/digest", exchange -> {
            long sum = 0;
            InputStream body = exchange.getRequestBody();
            for (int value; (value = body.read()) >= 0; ) {
                sum = 31 * sum + value;
            }
            reply(exchange, 200, Long.toString(sum));
        });
        server.createContext("/echo", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (exchange) {
                exchange.getRequestBody().transferTo(exchange.getResponseBody());
            }
        });
        server.createContext("/zipped", exchange -> {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = new GZIPOutputStream(exchange.getResponseBody())) {
                body.write("squeezed".getBytes(UTF_8));
            }
        });
        server.createContext("/deferred", exchange -> LATER.schedule(() -> {
            reply(exchange, 200, "from another thread");
            return null;
        }, 20, TimeUnit.MILLISECONDS));
    }

    static void addFailures(HttpServer server) {
        server.createContext("/throws", exchange -> {
            throw new IllegalStateException("on purpose");
        });
        server.createContext("/silent", HttpExchange::close);
        server.createContext("/abandons", exchange -> visits++);
        server.createContext("/blocks", exchange -> {
            long nextYear = System.currentTimeMillis() + TimeUnit.DAYS.toMillis(365);
            while (System.currentTimeMillis() < nextYear) {
                pause();
            }
        });
        server.createContext("/breaks", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[100]);
            exchange.getResponseBody().flush();
            pause();
            throw new IOException("on purpose");
        });
        server.createContext("/short", exchange -> {
            exchange.sendResponseHeaders(200, 10);
            exchange.getResponseBody().write(new byte[3]);
            exchange.getResponseBody().flush();
            pause();
            exchange.close();
        });
        server.createContext("/misuse", exchange -> {
            OutputStream body = exchange.getResponseBody();
            note(() -> body.write(1));
            note(() -> exchange.getRequestHeaders().add("a", "b"));
            exchange.sendResponseHeaders(200, 2);
            note(() -> exchange.sendResponseHeaders(200, 2));
            note(() -> body.write(new byte[3]));
            body.write("ok".getBytes(UTF_8));
            body.close();
            note(() -> body.write(new byte[1]));
            note(() -> exchange.getRequestBody().read());
            note(() -> server.removeContext("/absent"));
            note(() -> server.createContext("relative"));
            note(() -> server.setExecutor(null));
            note(server::start);
        });
    }

    static void addFilters(HttpContext context) {
        context.getAttributes().put("base", "context");
        context.getFilters().add(Filter.beforeHandler("marks", exchange -> exchange.setAttribute("mark", "marked")));
        context.getFilters().add(Filter.afterHandler("logs", done -> NOTES.add("sent " + done.getResponseCode())));
        context.getFilters().add(Filter.beforeHandler("shouts", exchange -> {
            exchange.setStreams(null, new FilterOutputStream(exchange.getResponseBody()) {
                @Override
                public void write(int value) throws IOException {
                    out.write(Character.toUpperCase(value));
                }
            });
        }));
    }

    interface Action {
        void run() throws Exception;
    }

    static void note(Action action) {
        try {
            action.run();
            NOTES.add("allowed");
        } catch (Exception refusal) {
            NOTES.add(refusal.toString());
        }
    }

    static void pause() {
        try {
            Thread.sleep(30);
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    static void reply(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
