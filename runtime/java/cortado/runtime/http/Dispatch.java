package cortado.runtime.http;

import com.sun.net.httpserver.Authenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import cortado.runtime.Target;
import cortado.runtime.host.Host;
import cortado.runtime.link.Cold;
import cortado.runtime.traces.Reports;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;

/** The task that takes one exchange through its context's filters and authenticator to the handler. */
final class Dispatch implements Runnable, HttpHandler {
    private final HostServer server;
    private final Exchange exchange;
    private Context context;

    Dispatch(HostServer server, Exchange exchange) {
        this.server = server;
        this.exchange = exchange;
    }

    @Override
    public void run() {
        try {
            route();
            exchange.handlerReturned();
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    private void route() throws IOException {
        URI uri;
        try {
            uri = new URI(exchange.request.target());
        } catch (URISyntaxException malformed) {
            reject(400, "Bad Request", "URISyntaxException thrown");
            return;
        }
        context = uri.getPath() == null ? null : server.contextFor(uri.getPath());
        if (context == null) {
            reject(404, "Not Found", "No context found for request");
        } else if (context.getHandler() == null) {
            reject(500, "Internal Server Error", "No handler for context");
        } else {
            exchange.assign(uri, context);
            if (context.filters() == null) {
                handle(exchange);
            } else {
                new Filter.Chain(context.filters(), this).doFilter(exchange);
            }
        }
    }

    /** The end of the chain of filters, which may have wrapped the exchange. */
    @Override
    public void handle(HttpExchange filtered) throws IOException {
        Authenticator authenticator = context.getAuthenticator();
        if (authenticator == null) {
            context.getHandler().handle(filtered);
            return;
        }
        Authenticator.Result result = authenticator.authenticate(filtered);
        if (result instanceof Authenticator.Success success) {
            exchange.setPrincipal(success.getPrincipal());
            context.getHandler().handle(filtered);
        } else if (result instanceof Authenticator.Retry retry) {
            deny(filtered, retry.getResponseCode());
        } else if (result instanceof Authenticator.Failure failure) {
            deny(filtered, failure.getResponseCode());
        }
    }

    private static void deny(HttpExchange exchange, int status) throws IOException {
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        exchange.sendResponseHeaders(status, -1);
    }

    @Cold
    private void reject(int status, String reason, String explanation) throws IOException {
        byte[] page = ("<h1>" + status + " " + reason + "</h1>" + explanation).getBytes(StandardCharsets.ISO_8859_1);
        Fields fields = new Fields();
        fields.add("Content-Length", Integer.toString(page.length));
        fields.add("Content-Type", "text/html");
        fields.add("Connection", "close");
        boolean isHead = exchange.getRequestMethod().equals("HEAD");
        exchange.respond(status, fields, isHead ? Transfer.NO_BODY : page.length);
        if (!isHead) {
            exchange.getResponseBody().write(page);
        }
    }

    /** A JVM's server drops the connection in silence. A 500 would leave no clue, so a handler also tells why. */
    @Cold
    private void fail(Throwable thrown) {
        // Most handlers also write their body for HEAD, which fails after the response is complete.
        boolean isExpected = exchange.hasLostClient() || exchange.hasRefusedBodyOfHead();
        boolean isReported = server.isHandler() && !isExpected;
        if (isReported) {
            Reports.print("Exception in the handler of " + exchange.request.target() + " ", thrown);
        }
        if (Target.isHandler && thrown instanceof OutOfMemoryError) {
            // The program's state may be what fills the heap, so the host must not use this instance again.
            Host.exit(1);
        }
        exchange.abort();
        if (!isReported && thrown instanceof Error error) {
            throw error;
        }
    }
}
