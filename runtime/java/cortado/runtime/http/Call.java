package cortado.runtime.http;

import static java.util.Objects.requireNonNull;

import cortado.runtime.host.Pollable;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** One use of {@code HttpClient.send}: the requests that redirects and challenges lead to, and the last one's body. */
final class Call<T> {
    private static final int MAX_ATTEMPTS = Integer.getInteger("jdk.httpclient.redirects.retrylimit", 5);

    private final HostClient client;
    private final HttpRequest original;
    private final HttpResponse.BodyHandler<T> handler;

    /** Marked when the publisher or the subscriber acts, and when the call is cancelled. */
    private final Pollable signal = Pollable.local();

    private SentRequest transfer;
    private boolean isCancelled;

    Call(HostClient client, HttpRequest request, HttpResponse.BodyHandler<T> handler) {
        this.client = client;
        this.original = ClientRequest.checked(request);
        this.handler = requireNonNull(handler);
    }

    /** Throws what the future of {@code sendAsync} is to fail with. */
    HttpResponse<T> run() throws Throwable {
        try {
            ClientResponse<T> response = finalResponse();
            response.body = receiveBody(response);
            return response;
        } catch (Throwable failure) {
            cancel();
            end();
            throw failure;
        }
    }

    private ClientResponse<T> finalResponse() throws Throwable {
        ClientRequest request = new ClientRequest(original);
        ClientLogin login = client.authenticator == null ? null : new ClientLogin(client);
        ClientResponse<T> previous = null;
        int redirects = 0;
        for (int attempts = 1; attempts <= MAX_ATTEMPTS; attempts++) {
            RequestHead head = request.head(client);
            if (login != null) {
                login.authorize(head);
            }
            ResponseHead reply = exchange(request, head);
            if (reply.finalUrl != null) {
                request = request.redirectedTo(URI.create(reply.finalUrl), reply.status);
            }
            ClientResponse<T> response = new ClientResponse<>(request, reply, previous);
            if (client.cookieHandler != null) {
                client.cookieHandler.put(request.uri(), response.headers().map());
            }
            URI location = location(request.uri(), reply);
            if (location != null && ++redirects < MAX_ATTEMPTS) {
                request = request.redirectedTo(location, reply.status);
            } else if (login == null || !login.answers(request.uri(), head, reply)) {
                return response;
            }
            transfer.close();
            previous = response;
        }
        throw new IOException("Too many retries");
    }

    /** Where the client's policy redirects to, or null. */
    private URI location(URI from, ResponseHead reply) throws IOException {
        boolean isRedirect = reply.status >= 301 && reply.status <= 303 || reply.status == 307 || reply.status == 308;
        if (!isRedirect || client.redirects == HttpClient.Redirect.NEVER) {
            return null;
        }
        String location = reply.fields.first("Location");
        if (location == null) {
            throw new IOException("Invalid redirection");
        }
        URI to = from.resolve(location);
        String scheme = to.getScheme();
        boolean isSafe = Fields.isSameName(scheme, "https") || Fields.isSameName(scheme, from.getScheme());
        return isSafe || client.redirects == HttpClient.Redirect.ALWAYS ? to : null;
    }

    /** A server may close an idle connection just as it is reused, so a request without effects gets a second try. */
    private ResponseHead exchange(ClientRequest request, RequestHead head) throws Throwable {
        Deadline deadline = new Deadline(HostClient.nanosOf(request.timeout().orElse(null)), true);
        for (boolean mayRetry = head.method.equals("GET") || head.method.equals("HEAD"); ; mayRetry = false) {
            try {
                checkNotCancelled();
                transfer = SentRequest.send(head);
                checkNotCancelled();
                if (head.bodyLength != Transfer.NO_BODY) {
                    new Upload(this, transfer, head.bodyLength).send(request.bodyPublisher().get(), deadline);
                }
                return transfer.awaitResponse(deadline);
            } catch (TransferException failure) {
                if (!mayRetry || failure.failure != Failure.CUT_OFF || transfer == null) {
                    throw ClientFailures.beforeHead(failure);
                }
                transfer.close();
            }
        }
    }

    /** Another thread feeds the subscriber, since its result may come first, or it may block to make that. */
    private T receiveBody(ClientResponse<T> response) throws Throwable {
        HttpResponse.BodySubscriber<T> subscriber = requireNonNull(handler.apply(response.info()));
        CompletableFuture<T> body = new CompletableFuture<>();
        HostClient.startWorker(new Download(this, transfer, response.bodyLength(), subscriber, body));
        subscriber.getBody().whenComplete((value, failure) -> {
            if (failure == null) {
                body.complete(value);
            } else {
                body.completeExceptionally(failure);
            }
        });
        try {
            return body.get();
        } catch (ExecutionException wrapper) {
            Throwable cause = wrapper.getCause();
            throw cause instanceof CompletionException && cause.getCause() != null ? cause.getCause() : cause;
        }
    }

    /** Waits until the publisher or the subscriber may have acted. */
    void awaitSignal(Deadline deadline) throws TransferException {
        checkNotCancelled();
        deadline.await(signal);
    }

    void signal() {
        signal.mark();
    }

    private void checkNotCancelled() throws TransferException {
        if (isCancelled) {
            throw new TransferException(Failure.CLOSED, "Request cancelled");
        }
    }

    /** The threads that work for the call then fail, and end it. */
    void cancel() {
        isCancelled = true;
        if (transfer != null) {
            transfer.close();
        }
        signal();
    }

    void end() {
        if (transfer != null) {
            transfer.close();
        }
        client.dismiss(this);
    }
}
