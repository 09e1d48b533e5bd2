package cortado.runtime.http;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.Timeouts;
import java.io.IOException;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** An {@code HttpClient} whose requests the host sends. Threads are cheap here, so each {@link Call} blocks one. */
final class HostClient extends HttpClient {
    final CookieHandler cookieHandler;
    final Duration connectTimeout;
    final Redirect redirects;
    final ProxySelector proxySelector;
    final Authenticator authenticator;
    final Logins logins = new Logins();

    private final Executor executor;
    private final Version version;

    /** The calls that have not ended, or whose bodies are still arriving. It is also the lock for shutting down. */
    private final List<Call<?>> calls = new ArrayList<>();

    private boolean isShutDown;

    HostClient(ClientBuilder builder) {
        cookieHandler = builder.cookieHandler;
        connectTimeout = builder.connectTimeout;
        redirects = builder.redirects;
        proxySelector = builder.proxySelector;
        authenticator = builder.authenticator;
        executor = builder.executor;
        version = builder.version;
    }

    static long nanosOf(Duration duration) {
        // A duration of more than 292 years would overflow.
        return duration == null || duration.getSeconds() > Integer.MAX_VALUE ? Timeouts.FOR_EVER : duration.toNanos();
    }

    static void startWorker(Runnable task) {
        Thread worker = new Thread(null, task, "HttpClient-Worker", 0, false);
        worker.setDaemon(true);
        worker.start();
    }

    @Override
    public <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> handler)
            throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Call<T> call = new Call<>(this, request, handler);
        admit(call);
        try {
            return call.run();
        } catch (InterruptedException | UnsupportedOperationException same) {
            throw same;
        } catch (Throwable failure) {
            throw ClientFailures.ofSend(failure);
        }
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, HttpResponse.BodyHandler<T> handler) {
        Call<T> call = new Call<>(this, request, handler);
        try {
            admit(call);
        } catch (IOException closed) {
            return CompletableFuture.failedFuture(closed);
        }
        return CallFuture.start(call, executor);
    }

    /** A server need not push, and no host passes on what it does push. */
    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request, HttpResponse.BodyHandler<T> handler, HttpResponse.PushPromiseHandler<T> pushes) {
        return sendAsync(request, handler);
    }

    private void admit(Call<?> call) throws IOException {
        synchronized (calls) {
            if (isShutDown) {
                throw new IOException("closed");
            }
            calls.add(call);
        }
    }

    void dismiss(Call<?> call) {
        synchronized (calls) {
            calls.remove(call);
            calls.notifyAll();
        }
    }

    // `HttpClient` has the next four methods from JDK 21 on, and its `close` is made of them.

    public void shutdown() {
        synchronized (calls) {
            isShutDown = true;
            calls.notifyAll();
        }
    }

    public void shutdownNow() {
        shutdown();
        for (Call<?> call : calls.toArray(new Call<?>[0])) {
            call.cancel();
        }
    }

    public boolean isTerminated() {
        return isShutDown && calls.isEmpty();
    }

    public boolean awaitTermination(Duration duration) throws InterruptedException {
        long nanos = TimeUnit.NANOSECONDS.convert(duration);
        long start = System.nanoTime();
        synchronized (calls) {
            for (long left = nanos; !isTerminated() && left > 0; left = nanos - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(calls, left);
            }
        }
        return isTerminated();
    }

    @Override
    public WebSocket.Builder newWebSocketBuilder() {
        throw Unsupported.onHost("WebSocket");
    }

    @Override
    public SSLContext sslContext() {
        throw Unsupported.onHost("the SSLContext of an HttpClient, since the host does TLS");
    }

    @Override
    public SSLParameters sslParameters() {
        throw Unsupported.onHost("the SSLParameters of an HttpClient, since the host does TLS");
    }

    @Override
    public Optional<CookieHandler> cookieHandler() {
        return Optional.ofNullable(cookieHandler);
    }

    @Override
    public Optional<Duration> connectTimeout() {
        return Optional.ofNullable(connectTimeout);
    }

    @Override
    public Redirect followRedirects() {
        return redirects;
    }

    @Override
    public Optional<ProxySelector> proxy() {
        return Optional.ofNullable(proxySelector);
    }

    @Override
    public Optional<Authenticator> authenticator() {
        return Optional.ofNullable(authenticator);
    }

    @Override
    public Version version() {
        return version;
    }

    @Override
    public Optional<Executor> executor() {
        return Optional.ofNullable(executor);
    }
}
