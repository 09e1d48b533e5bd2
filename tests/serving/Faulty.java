import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** A server with a counter for its state, and a path for each way in which a request can go wrong. */
public class Faulty {
    static final List<long[]> HOARD = new ArrayList<>();
    static int count;

    public static void main(String[] args) throws IOException {
        switch (System.getenv().getOrDefault("START", "")) {
            case "throw" -> throw new IllegalStateException("no configuration");
            case "return" -> {
                return;
            }
            default -> {}
        }
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        if ("pooled".equals(System.getenv("START"))) {
            server.setExecutor(Executors.newSingleThreadExecutor());
        }
        server.createContext("/", exchange -> {
            byte[] body = answer(exchange).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.createContext("/open", exchange -> {
            if (exchange.getRequestURI().getQuery() != null) {
                exchange.sendResponseHeaders(200, Long.parseLong(exchange.getRequestURI().getQuery()));
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
            }
        });
        server.start();
    }

    static String answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        switch (path) {
            case "/count":
                return String.valueOf(++count);
            case "/reverse":
                byte[] body = exchange.getRequestBody().readAllBytes();
                return new StringBuilder(new String(body, UTF_8)).reverse().toString();
            case "/size":
                return String.valueOf(exchange.getRequestBody().transferTo(OutputStream.nullOutputStream()));
            case "/header":
                int size = Integer.parseInt(exchange.getRequestURI().getQuery());
                exchange.getResponseHeaders().set("Large", "x".repeat(size));
                return "";
            case "/sleep":
                sleep(Long.parseLong(exchange.getRequestURI().getQuery()));
                return String.valueOf(++count);
            case "/flood":
                exchange.sendResponseHeaders(200, 0);
                for (byte[] block = new byte[1 << 16]; ; ) {
                    exchange.getResponseBody().write(block);
                }
            case "/spin":
                while (true) {}
            case "/block":
                return sleep(3_600_000);
            case "/deadlock":
                new Semaphore(0).acquireUninterruptibly();
                return "acquired";
            case "/fill":
                while (true) {
                    HOARD.add(new long[1000]);
                }
            case "/recurse":
                return String.valueOf(recurse(count));
            case "/cut":
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
                sleep(20);
                return halt();
            case "/halt":
                return halt();
            default:
                throw new IllegalArgumentException("no such path: " + path);
        }
    }

    static int recurse(int depth) {
        return recurse(depth + 1) ^ recurse(depth + 2);
    }

    static String halt() {
        Runtime.getRuntime().halt(3);
        return "halted";
    }

    static String sleep(long millis) throws IOException {
        System.out.println("sleeping for " + millis);
        try {
            Thread.sleep(millis);
            return "slept";
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }
}
