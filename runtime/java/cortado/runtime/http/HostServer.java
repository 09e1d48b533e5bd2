package cortado.runtime.http;

import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import cortado.runtime.Release;
import cortado.runtime.Target;
import cortado.runtime.host.Pollable;
import cortado.runtime.threads.Settling;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Objects;
import java.util.concurrent.Executor;

/** An {@code HttpServer} whose requests come from the JavaScript loader or from {@link IncomingHandler}. */
final class HostServer extends HttpServer {
    static final String DISPATCHER = "HTTP-Dispatcher";

    /** How many nanoseconds a busy {@code main} may delay a request that was there before the server. */
    private static final long START_UP_GRACE = 250_000_000;

    private final ArrayList<Context> contexts = new ArrayList<>();
    private InetSocketAddress address;
    private LoaderListener listener;
    private Executor executor;
    private boolean isStarted;
    private boolean isStopped;
    private int openExchanges;

    /** Marked when the last open exchange ends. */
    private final Pollable idle = Pollable.local();

    HostServer(InetSocketAddress address, int backlog) throws IOException {
        if (address != null) {
            bind(address, backlog);
        }
    }

    @Override
    public void bind(InetSocketAddress wanted, int backlog) throws IOException {
        if (address != null) {
            throw new BindException("HttpServer already bound");
        } else if (Objects.requireNonNull(wanted, "null address").isUnresolved()) {
            throw new SocketException("Unresolved address");
        }
        listener = Target.isJavaScript ? new LoaderListener(wanted, backlog) : null;
        address = Target.isJavaScript ? listener.address : wanted;
    }

    @Override
    public void start() {
        if (address == null || isStarted || isStopped) {
            throw new IllegalStateException("server in wrong state");
        }
        executor = executor == null ? Runnable::run : executor;
        isStarted = true;
        if (Target.isJavaScript) {
            new Thread(null, this::acceptAll, DISPATCHER, 0, false).start();
        } else {
            IncomingHandler.attach(this);
        }
    }

    private void acceptAll() {
        if (isHandler()) {
            Settling.letOthersRun(START_UP_GRACE);
        }
        for (ReceivedRequest request; (request = listener.accept()) != null; ) {
            dispatch(request);
        }
    }

    /** Whether the host owns the connections, and calls the program for each request. */
    boolean isHandler() {
        return !Target.isJavaScript || listener.isHandler;
    }

    Exchange dispatch(ReceivedRequest request) {
        openExchanges++;
        Exchange exchange = new Exchange(this, request);
        try {
            executor.execute(new Dispatch(this, exchange));
        } catch (Throwable rejection) {
            exchange.abort();
        }
        return exchange;
    }

    void exchangeEnded() {
        if (--openExchanges == 0 && isStopped) {
            idle.mark();
        }
    }

    @Override
    public void stop(int delay) {
        if (delay < 0) {
            throw new IllegalArgumentException("negative delay parameter");
        }
        isStopped = true;
        if (!Target.isJavaScript) {
            IncomingHandler.detach(this);
        } else if (listener != null) {
            listener.stopAccepting();
        }
        Deadline deadline = new Deadline(delay * 1_000_000_000L, true);
        try {
            while (openExchanges > 0) {
                deadline.await(idle);
            }
        } catch (TransferException over) {
            // The exchanges that are left lose their connections.
        }
        if (listener != null) {
            listener.close();
        }
    }

    @Override
    public void setExecutor(Executor executor) {
        if (isStarted) {
            throw new IllegalStateException("server already started");
        }
        this.executor = executor;
    }

    @Override
    public Executor getExecutor() {
        return executor;
    }

    @Override
    public InetSocketAddress getAddress() {
        return address;
    }

    @Override
    public HttpContext createContext(String path, HttpHandler handler) {
        if (path == null || handler == null) {
            throw new NullPointerException("null handler, or path parameter");
        }
        HttpContext context = createContext(path);
        context.setHandler(handler);
        return context;
    }

    @Override
    public HttpContext createContext(String path) {
        if (!Objects.requireNonNull(path, "null path parameter").startsWith("/")) {
            throw new IllegalArgumentException("Illegal value for path or protocol");
        } else if (Release.feature() > 17 && indexOf(path) >= 0) {
            throw new IllegalArgumentException("cannot add context to list");
        }
        Context context = new Context(this, path);
        contexts.add(context);
        return context;
    }

    @Override
    public void removeContext(String path) {
        int index = indexOf(Objects.requireNonNull(path, "null path parameter"));
        if (index < 0) {
            throw new IllegalArgumentException("cannot remove element from list");
        }
        contexts.remove(index);
    }

    @Override
    public void removeContext(HttpContext context) {
        if (!(context instanceof Context)) {
            throw new IllegalArgumentException("wrong HttpContext type");
        } else if (!contexts.remove(context)) {
            throw new IllegalArgumentException("no such context in list");
        }
    }

    private int indexOf(String path) {
        for (int i = 0; i < contexts.size(); i++) {
            if (contexts.get(i).getPath().equals(path)) {
                return i;
            }
        }
        return -1;
    }

    /** The context whose path is the longest prefix of this one, or null. */
    Context contextFor(String path) {
        Context best = null;
        for (int i = 0; i < contexts.size(); i++) {
            String prefix = contexts.get(i).getPath();
            if (path.startsWith(prefix) && (best == null || prefix.length() > best.getPath().length())) {
                best = contexts.get(i);
            }
        }
        return best;
    }
}
