package cortado.runtime.http;

import cortado.runtime.host.Canonical;
import cortado.runtime.link.Import;

/** The functions of {@code wasi:http}, as the canonical ABI lowers them. A {@code result} is the address to fill. */
final class WasiHttp {
    /** No resource has this handle. */
    static final int NONE = 0;

    /** The cases of the variant {@code method}, which are followed by {@code other}. */
    static final String[] METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH"};

    private static final String TYPES = "wasi:http/types" + Canonical.WASI;
    private static final String OUTGOING_HANDLER = "wasi:http/outgoing-handler" + Canonical.WASI;

    private WasiHttp() {}

    @Import(module = TYPES, name = "[static]fields.from-list")
    static native void fieldsFromList(int entries, int count, int result);

    @Import(module = TYPES, name = "[method]fields.entries")
    static native void entries(int fields, int result);

    @Import(module = TYPES, name = "[resource-drop]fields")
    static native void dropFields(int fields);

    @Import(module = TYPES, name = "[method]incoming-body.stream")
    static native void inputOf(int body, int result);

    @Import(module = TYPES, name = "[resource-drop]incoming-body")
    static native void dropIncomingBody(int body);

    @Import(module = TYPES, name = "[method]outgoing-body.write")
    static native void outputOf(int body, int result);

    @Import(module = TYPES, name = "[static]outgoing-body.finish")
    static native void finish(int body, int hasTrailers, int trailers, int result);

    @Import(module = TYPES, name = "[resource-drop]outgoing-body")
    static native void dropOutgoingBody(int body);

    @Import(module = TYPES, name = "[method]incoming-request.method")
    static native void method(int request, int result);

    @Import(module = TYPES, name = "[method]incoming-request.path-with-query")
    static native void target(int request, int result);

    @Import(module = TYPES, name = "[method]incoming-request.authority")
    static native void authority(int request, int result);

    @Import(module = TYPES, name = "[method]incoming-request.headers")
    static native int requestFields(int request);

    @Import(module = TYPES, name = "[method]incoming-request.consume")
    static native void consumeRequest(int request, int result);

    @Import(module = TYPES, name = "[resource-drop]incoming-request")
    static native void dropIncomingRequest(int request);

    @Import(module = TYPES, name = "[constructor]outgoing-response")
    static native int newResponse(int fields);

    @Import(module = TYPES, name = "[method]outgoing-response.set-status-code")
    static native int setStatus(int response, int status);

    @Import(module = TYPES, name = "[method]outgoing-response.body")
    static native void responseBody(int response, int result);

    @Import(module = TYPES, name = "[resource-drop]outgoing-response")
    static native void dropOutgoingResponse(int response);

    /** The last six parameters hold the payload of an error. */
    @Import(module = TYPES, name = "[static]response-outparam.set")
    static native void setResponse(int outparam, int isError, int response, int a, long b, int c, int d, int e, int f);

    @Import(module = TYPES, name = "[constructor]outgoing-request")
    static native int newRequest(int fields);

    @Import(module = TYPES, name = "[method]outgoing-request.set-method")
    static native int setMethod(int request, int method, int other, int otherLength);

    @Import(module = TYPES, name = "[method]outgoing-request.set-scheme")
    static native int setScheme(int request, int isSome, int scheme, int other, int otherLength);

    @Import(module = TYPES, name = "[method]outgoing-request.set-authority")
    static native int setAuthority(int request, int isSome, int text, int length);

    @Import(module = TYPES, name = "[method]outgoing-request.set-path-with-query")
    static native int setTarget(int request, int isSome, int text, int length);

    @Import(module = TYPES, name = "[method]outgoing-request.body")
    static native void requestBody(int request, int result);

    @Import(module = TYPES, name = "[resource-drop]outgoing-request")
    static native void dropOutgoingRequest(int request);

    @Import(module = TYPES, name = "[constructor]request-options")
    static native int newOptions();

    @Import(module = TYPES, name = "[method]request-options.set-connect-timeout")
    static native int setConnectTimeout(int options, int isSome, long nanos);

    @Import(module = OUTGOING_HANDLER, name = "handle")
    static native void send(int request, int hasOptions, int options, int result);

    @Import(module = TYPES, name = "[method]future-incoming-response.subscribe")
    static native int subscribe(int future);

    @Import(module = TYPES, name = "[method]future-incoming-response.get")
    static native void outcome(int future, int result);

    @Import(module = TYPES, name = "[resource-drop]future-incoming-response")
    static native void dropFuture(int future);

    @Import(module = TYPES, name = "[method]incoming-response.status")
    static native int status(int response);

    @Import(module = TYPES, name = "[method]incoming-response.headers")
    static native int responseFields(int response);

    @Import(module = TYPES, name = "[method]incoming-response.consume")
    static native void consumeResponse(int response, int result);

    @Import(module = TYPES, name = "[resource-drop]incoming-response")
    static native void dropIncomingResponse(int response);
}
