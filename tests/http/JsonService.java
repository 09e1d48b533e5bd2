//DEPS com.google.code.gson:gson:2.15.0
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A catalogue that binds JSON to objects with Gson. Its argument is the port, which is a free one by default. */
public class JsonService {
    enum Kind { BOOK, TOOL, FOOD }

    static class Item {
        long id;
        String name;
        Kind kind;
        double price;
        List<String> tags;
    }

    static class Summary {
        int count;
        double total;
        Map<Kind, Integer> kinds = new TreeMap<>();
    }

    static class Problem {
        final String error;

        Problem(String error) {
            this.error = error;
        }
    }

    static final Gson GSON = new Gson();

    public static void main(String[] args) throws IOException {
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 0;
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.createContext("/items/", JsonService::one);
        server.createContext("/items", exchange -> {
            switch (exchange.getRequestMethod()) {
                case "GET" -> list(exchange);
                case "POST" -> discount(exchange);
                default -> reply(exchange, 405, new Problem("use GET or POST"));
            }
        });
        server.createContext("/sum", JsonService::sum);
        server.createContext("/fail", exchange -> {
            throw new IllegalStateException("failed on purpose");
        });
        server.start();
        System.out.println("listening on " + server.getAddress().getPort());
    }

    static Item item(long id) {
        Item item = new Item();
        item.id = id;
        item.name = "Caf\u00e9 \"no. " + id + "\" \ud83d\ude00";
        item.kind = Kind.values()[(int) Math.floorMod(id, 3L)];
        item.price = id % 1000 / 4.0;
        item.tags = List.of("tag" + id % 7, "shelf" + id % 11);
        return item;
    }

    static void one(HttpExchange exchange) throws IOException {
        String id = exchange.getRequestURI().getPath().substring("/items/".length());
        try {
            reply(exchange, 200, item(Long.parseLong(id)));
        } catch (NumberFormatException malformed) {
            reply(exchange, 404, new Problem("no item " + id));
        }
    }

    /** Streams as many items as {@code ?count=N} asks for. */
    static void list(HttpExchange exchange) throws IOException {
        String query = exchange.getRequestURI().getQuery();
        int count = query == null ? 10 : Integer.parseInt(query.substring("count=".length()));
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        Writer text = new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), UTF_8));
        try (JsonWriter writer = new JsonWriter(text)) {
            writer.beginArray();
            for (int id = 0; id < count; id++) {
                GSON.toJson(item(id), Item.class, writer);
            }
            writer.endArray();
        }
    }

    static void discount(HttpExchange exchange) throws IOException {
        try {
            Item item = GSON.fromJson(new String(exchange.getRequestBody().readAllBytes(), UTF_8), Item.class);
            if (item == null) {
                reply(exchange, 400, new Problem("the body is empty"));
                return;
            }
            item.price *= 0.9;
            exchange.getResponseHeaders().set("Location", "/items/" + item.id);
            reply(exchange, 201, item);
        } catch (JsonParseException malformed) {
            reply(exchange, 400, new Problem(malformed.getMessage()));
        }
    }

    /** Reads an array of any length, one item at a time. */
    static void sum(HttpExchange exchange) throws IOException {
        Summary summary = new Summary();
        JsonReader reader = new JsonReader(new InputStreamReader(exchange.getRequestBody(), UTF_8));
        reader.beginArray();
        while (reader.hasNext()) {
            Item item = GSON.fromJson(reader, Item.class);
            summary.count++;
            summary.total += item.price;
            summary.kinds.merge(item.kind, 1, Integer::sum);
        }
        reader.endArray();
        reply(exchange, 200, summary);
    }

    static void reply(HttpExchange exchange, int status, Object value) throws IOException {
        byte[] body = GSON.toJson(value).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        try (exchange) {
            exchange.getResponseBody().write(body);
        }
    }
}
