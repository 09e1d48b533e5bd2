package cortado.runtime.http;

import com.sun.net.httpserver.Authenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A path of a {@link HostServer}. Its collections are made on first use, so that most programs link neither. */
final class Context extends HttpContext {
    private final HostServer server;
    private final String path;
    private HttpHandler handler;
    private Authenticator authenticator;
    private Map<String, Object> attributes;
    private List<Filter> filters;

    Context(HostServer server, String path) {
        this.server = server;
        this.path = path;
    }

    /** Null if the program has never asked for the list. */
    List<Filter> filters() {
        return filters;
    }

    @Override
    public HttpHandler getHandler() {
        return handler;
    }

    @Override
    public void setHandler(HttpHandler handler) {
        Objects.requireNonNull(handler, "Null handler parameter");
        if (this.handler != null) {
            throw new IllegalArgumentException("handler already set");
        }
        this.handler = handler;
    }

    @Override
    public String getPath() {
        return path;
    }

    @Override
    public HttpServer getServer() {
        return server;
    }

    @Override
    public Map<String, Object> getAttributes() {
        return attributes = attributes == null ? new ConcurrentHashMap<>() : attributes;
    }

    @Override
    public List<Filter> getFilters() {
        return filters = filters == null ? new CopyOnWriteArrayList<>() : filters;
    }

    @Override
    public Authenticator setAuthenticator(Authenticator authenticator) {
        Authenticator previous = this.authenticator;
        this.authenticator = authenticator;
        return previous;
    }

    @Override
    public Authenticator getAuthenticator() {
        return authenticator;
    }
}
