import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPOutputStream;

/** The server that {@code Clients.java} talks to. It runs on a JVM, and writes raw replies, some of them bad. */
public class Peer {
    static final Semaphore RELEASES = new Semaphore(0);
    static final Semaphore HANG_UPS = new Semaphore(0);

    public static void main(String[] args) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
            System.out.println("listening on " + server.getLocalPort());
            while (true) {
                Socket socket = server.accept();
                new Thread(() -> {
                    try (socket) {
                        serve(socket, new BufferedInputStream(socket.getInputStream()), socket.getOutputStream());
                    } catch (IOException | InterruptedException gone) {
                        // The client has given up.
                    }
                }).start();
            }
        }
    }

    static void serve(Socket socket, InputStream in, OutputStream out) throws IOException, InterruptedException {
        String[] start = line(in).split(" ");
        Map<String, String> fields = new TreeMap<>();
        for (String line; !(line = line(in)).isEmpty(); ) {
            String[] field = line.split(":", 2);
            fields.merge(field[0].toLowerCase(Locale.ROOT), field[1].trim(), (one, other) -> one + ", " + other);
        }
        byte[] body = body(in, fields);
        String[] path = start[1].split("/", 3);
        switch (path[1]) {
            case "show" -> {
                fields.keySet().removeIf(name -> !name.matches("x-.*|cookie|.*authorization|content-type|if-.*"));
                String digest = body.length + "#" + Arrays.hashCode(body);
                String content = body.length < 100 ? new String(body, ISO_8859_1) : digest;
                String text = start[0] + " " + start[1] + " " + fields + " " + content;
                reply(out, "200 OK", "Content-Type: text/plain\r\n", text);
            }
            case "framing" -> reply(out, "200 OK", "", fields.getOrDefault("transfer-encoding", "not chunked"));
            case "agent" -> reply(out, "200 OK", "", fields.get("user-agent"));
            case "redirect" -> reply(out, path[2] + " Moved", "Location: /show/there\r\n", "moved");
            case "loop" -> reply(out, "302 Found", "Location: /loop\r\n", "");
            case "cookie" -> reply(out, "302 Found", "Set-Cookie: a=1\r\nSet-Cookie: b=2\r\nLocation: /show/\r\n", "");
            case "many-fields" -> reply(out, "200 OK", "X-A: 1\r\n".repeat(150), "after many fields");
            case "decoded" -> reply(out, "200 OK", "", URLDecoder.decode(start[1], ISO_8859_1));
            case "missing" -> reply(out, "404 Not Found", "", "nothing here");
            case "broken" -> reply(out, "503 Service Unavailable", "", "");
            case "vault" -> {
                boolean isKnown = "Basic YWRhOnNlc2FtZQ==".equals(fields.get("authorization"));
                String challenge = "WWW-Authenticate: Basic realm=\"vault\"\r\n";
                reply(out, isKnown ? "200 OK" : "401 Unauthorized", challenge, "" + isKnown);
            }
            case "zipped" -> {
                ByteArrayOutputStream zipped = new ByteArrayOutputStream();
                try (OutputStream text = new GZIPOutputStream(zipped)) {
                    text.write("squeezed".repeat(10).getBytes(ISO_8859_1));
                }
                reply(out, "200 OK", "Content-Encoding: gzip\r\n", zipped.toString(ISO_8859_1));
            }
            case "large" -> reply(out, "200 OK", "", "0123456789".repeat(300_000));
            case "unused-port" -> {
                int port;
                try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                    port = probe.getLocalPort();
                }
                reply(out, "200 OK", "", Integer.toString(port));
            }
            case "release" -> {
                RELEASES.release();
                reply(out, "200 OK", "", "released");
            }
            case "hung-up" -> {
                HANG_UPS.acquire();
                reply(out, "200 OK", "", "the server saw the client leave");
            }
            case "resets" -> {
                send(out, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nnot all of it");
                Thread.sleep(300);
                socket.setSoLinger(true, 0);
            }
            default -> misbehave(path[1], in, out);
        }
    }

    static void misbehave(String how, InputStream in, OutputStream out) throws IOException, InterruptedException {
        String ok = "HTTP/1.1 200 OK\r\nConnection: close\r\n";
        String chunked = ok + "Transfer-Encoding: chunked\r\n\r\n";
        switch (how) {
            case "none" -> send(out, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n");
            case "head" -> send(out, ok + "Content-Length: 1234\r\n\r\n");
            case "chunked" -> send(out, chunked + "4\r\none\n\r\n4\r\ntwo\n\r\n0\r\n\r\n");
            case "until-close" -> send(out, ok + "\r\nto the end");
            case "switches" -> send(out, "HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n");
            case "garbage" -> send(out, "SSH-2.0-NotHttp\r\n\r\n");
            case "cut-fixed", "cut-chunked" -> {
                send(out, how.equals("cut-fixed") ? ok + "Content-Length: 10\r\n\r\nabc" : chunked + "3\r\nabc\r\n");
                Thread.sleep(300);
            }
            case "paced" -> {
                send(out, chunked + "6\r\nfirst\n\r\n");
                RELEASES.acquire();
                send(out, "7\r\nsecond\n\r\n0\r\n\r\n");
            }
            case "stalls", "hangs" -> {
                send(out, how.equals("stalls") ? chunked + "1\r\na\r\n" : "");
                try {
                    in.read();
                } finally {
                    HANG_UPS.release();
                }
            }
            default -> {}
        }
    }

    static byte[] body(InputStream in, Map<String, String> fields) throws IOException {
        if (!fields.containsKey("transfer-encoding")) {
            return in.readNBytes(Integer.parseInt(fields.getOrDefault("content-length", "0")));
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (int size; (size = Integer.parseInt(line(in), 16)) > 0; line(in)) {
            body.write(in.readNBytes(size));
        }
        line(in);
        return body.toByteArray();
    }

    static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int unit; (unit = in.read()) != '\n'; line.append((char) unit)) {
            if (unit < 0) {
                throw new IOException("the request has ended");
            }
        }
        return line.toString().strip();
    }

    static void reply(OutputStream out, String status, String fields, String body) throws IOException {
        send(out, "HTTP/1.1 " + status + "\r\nConnection: close\r\n" + fields + "Content-Length: " + body.length()
                + "\r\n\r\n" + body);
    }

    static void send(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(ISO_8859_1));
    }
}
