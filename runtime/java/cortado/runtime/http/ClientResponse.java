package cortado.runtime.http;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Optional;
import javax.net.ssl.SSLSession;

/** A response to a {@link HostClient}. Hosts tell neither the version of HTTP that they used, nor the TLS session. */
final class ClientResponse<T> implements HttpResponse<T> {
    /** Null for a response that has led to another request. */
    T body;

    private final ClientRequest request;
    private final ResponseHead head;
    private final HttpHeaders headers;
    private final HttpResponse<T> previous;

    ClientResponse(ClientRequest request, ResponseHead head, HttpResponse<T> previous) {
        this.request = request;
        this.head = head;
        this.previous = previous;
        Fields fields = new Fields();
        for (int i = 0; i < head.fields.size(); i++) {
            fields.add(Fields.lowerCase(head.fields.name(i)), head.fields.value(i));
        }
        headers = HttpHeaders.of(fields.groupInto(new HashMap<>()), (name, value) -> true);
    }

    long bodyLength() {
        return head.bodyLength(request.method());
    }

    ResponseInfo info() {
        return new ResponseInfo() {
            @Override
            public int statusCode() {
                return head.status;
            }

            @Override
            public HttpHeaders headers() {
                return headers;
            }

            @Override
            public HttpClient.Version version() {
                return ClientResponse.this.version();
            }
        };
    }

    @Override
    public int statusCode() {
        return head.status;
    }

    @Override
    public HttpRequest request() {
        return request;
    }

    @Override
    public Optional<HttpResponse<T>> previousResponse() {
        return Optional.ofNullable(previous);
    }

    @Override
    public HttpHeaders headers() {
        return headers;
    }

    @Override
    public T body() {
        return body;
    }

    @Override
    public Optional<SSLSession> sslSession() {
        return Optional.empty();
    }

    @Override
    public URI uri() {
        return request.uri();
    }

    @Override
    public HttpClient.Version version() {
        return HttpClient.Version.HTTP_1_1;
    }

    @Override
    public String toString() {
        return "(" + request.method() + " " + request.uri() + ") " + head.status;
    }
}
