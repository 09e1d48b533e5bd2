//DEPS com.google.code.gson:gson:2.15.0
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps notes in memory: POST adds one, and GET lists them. */
public class Notes {
    record Draft(String text) {}

    record Note(int id, String text) {}

    private final Gson gson = new Gson();
    private final List<Note> notes = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("localhost", 8080), 0);
        server.createContext("/notes", new Notes()::handle);
        server.start();
    }

    private void handle(HttpExchange exchange) throws IOException {
        switch (exchange.getRequestMethod()) {
            case "GET" -> reply(exchange, 200, notes);
            case "POST" -> add(exchange);
            default -> reply(exchange, 405, Map.of("error", "use GET or POST"));
        }
    }

    private void add(HttpExchange exchange) throws IOException {
        try {
            Draft draft = gson.fromJson(new InputStreamReader(exchange.getRequestBody(), UTF_8), Draft.class);
            if (draft == null || draft.text() == null) {
                throw new JsonParseException("a note needs a text");
            }
            Note note = new Note(notes.size() + 1, draft.text());
            notes.add(note);
            reply(exchange, 201, note);
        } catch (JsonParseException malformed) {
            reply(exchange, 400, Map.of("error", malformed.getMessage()));
        }
    }

    private void reply(HttpExchange exchange, int status, Object value) throws IOException {
        byte[] body = gson.toJson(value).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        try (exchange) {
            exchange.getResponseBody().write(body);
        }
    }
}
