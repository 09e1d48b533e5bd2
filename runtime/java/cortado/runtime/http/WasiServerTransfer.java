package cortado.runtime.http;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.threads.Settling;
import java.net.InetSocketAddress;

/** A request that {@code wasi:http/incoming-handler} was called with. */
final class WasiServerTransfer extends WasiTransfer implements ReceivedRequest {
    private final int request;
    private final String method;
    private final String target;
    private final Fields fields;
    private final Pollable closing = Pollable.local();

    /** Where the response goes, until there is one. */
    private int outparam;

    WasiServerTransfer(int request, int outparam) {
        this.request = request;
        this.outparam = outparam;
        fields = WasiFields.lift(WasiHttp.requestFields(request));
        int result = Canonical.enter();
        try {
            WasiHttp.method(request, result);
            int known = Memory.getByte(result);
            method = known < WasiHttp.METHODS.length ? WasiHttp.METHODS[known] : Canonical.stringAt(result + 4);
            WasiHttp.target(request, result);
            target = optionAt(result, "/");
            WasiHttp.authority(request, result);
            fields.addIfAbsent("Host", optionAt(result, null));
        } finally {
            Canonical.leave();
        }
    }

    private static String optionAt(int result, String otherwise) {
        return Memory.getByte(result) == 0 ? otherwise : Canonical.stringAt(result + 4);
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public String target() {
        return target;
    }

    @Override
    public String protocol() {
        return "HTTP/1.1";
    }

    @Override
    public Fields fields() {
        return fields;
    }

    @Override
    public InetSocketAddress remoteAddress() {
        return new InetSocketAddress(0);
    }

    @Override
    public InetSocketAddress localAddress() {
        return new InetSocketAddress(0);
    }

    @Override
    public void respond(int status, Fields fields, long length) throws TransferException {
        checkOpen();
        int response = WasiHttp.newResponse(WasiFields.lower(fields));
        if (status < 200 || status > 999 || WasiHttp.setStatus(response, status) != 0) {
            WasiHttp.dropOutgoingResponse(response);
            throw new TransferException(Failure.OTHER, "the host cannot answer with the status " + status);
        }
        // Finishing a body checks it against `Content-Length`, which here describes another response.
        boolean describesOther = method.equals("HEAD") || status == 304;
        if (!describesOther) {
            int result = Canonical.enter();
            WasiHttp.responseBody(response, result);
            adoptOutgoingBody(result);
            Canonical.leave();
        }
        deliver(response);
        if (length == NO_BODY && !describesOther) {
            tryFinish();
        }
    }

    private void deliver(int response) {
        WasiHttp.setResponse(outparam, 0, response, 0, 0, 0, 0, 0, 0);
        outparam = WasiHttp.NONE;
    }

    /** Gives false if the handler has returned, and nothing is left that could close it. */
    boolean awaitClose(Exchange exchange) {
        while (!isClosed()) {
            if (Settling.awaitUnlessStalled(closing)) {
                continue;
            }
            if (exchange.hasHandlerReturned()) {
                return false;
            }
            // The handler itself is stuck, so this wait gets the deadlock reported.
            closing.await(Timeouts.FOR_EVER, false);
        }
        return true;
    }

    @Override
    public void close() {
        if (outparam != WasiHttp.NONE) {
            try {
                respond(500, new Fields(), NO_BODY);
            } catch (TransferException impossible) {
                throw new InternalError(impossible);
            }
        }
        super.close();
    }

    @Override
    void consume(int result) {
        WasiHttp.consumeRequest(request, result);
    }

    @Override
    void release() {
        WasiHttp.dropIncomingRequest(request);
        closing.mark();
    }
}
