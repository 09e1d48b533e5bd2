package cortado.runtime.http;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;

/** A request that is sent through {@code wasi:http/outgoing-handler}. */
final class WasiClientTransfer extends WasiTransfer implements SentRequest {
    /** An {@code error-code} is aligned to 8 bytes, so each variant around it has its payload at this offset. */
    private static final int PAYLOAD = 8;

    private static final int SWITCHING_PROTOCOLS = 101;

    private int future = WasiHttp.NONE;
    private Pollable arrival;
    private int response = WasiHttp.NONE;

    /** The host tells it only once. */
    private TransferException failure;

    WasiClientTransfer(RequestHead head) throws TransferException {
        String host = head.fields.first("Host");
        if (host != null && !Fields.isSameName(host, head.authority)) {
            throw new TransferException(Failure.UNSUPPORTED, "a Host header that differs from the URL in a component");
        }
        // Wasmtime would leave the body out.
        boolean isUnsized = head.bodyLength != NO_BODY && head.fields.first("Content-Length") == null;
        if (isUnsized && (head.method.equals("GET") || head.method.equals("HEAD"))) {
            throw new TransferException(Failure.UNSUPPORTED, "GET or HEAD with a body of unknown size in a component");
        }
        int request = WasiHttp.newRequest(WasiFields.lower(head.fields));
        int result = Canonical.enter();
        try {
            if (!describe(request, head)) {
                WasiHttp.dropOutgoingRequest(request);
                throw new TransferException(Failure.OTHER, "the host refuses the URL " + head.origin() + head.target);
            }
            if (head.bodyLength != NO_BODY) {
                WasiHttp.requestBody(request, result);
                adoptOutgoingBody(result);
            }
            int options = options(head);
            WasiHttp.send(request, options == WasiHttp.NONE ? 0 : 1, options, result);
            if (Memory.getByte(result) != 0) {
                close();
                throw WasiErrors.at(result + PAYLOAD);
            }
            future = Memory.getInt(result + PAYLOAD);
        } finally {
            Canonical.leave();
        }
    }

    /** Gives whether the host accepts each part. */
    private static boolean describe(int request, RequestHead head) {
        int method = 0;
        while (method < WasiHttp.METHODS.length && !WasiHttp.METHODS[method].equals(head.method)) {
            method++;
        }
        return WasiHttp.setMethod(request, method, lowerAscii(head.method), head.method.length()) == 0
                && WasiHttp.setScheme(request, 1, head.isSecure ? 1 : 0, 0, 0) == 0
                && WasiHttp.setAuthority(request, 1, lowerAscii(head.authority), head.authority.length()) == 0
                && WasiHttp.setTarget(request, 1, lowerAscii(head.target), head.target.length()) == 0;
    }

    private static int lowerAscii(String text) {
        return Canonical.lower(Canonical.utf8(text), 0, text.length());
    }

    private static int options(RequestHead head) {
        if (head.connectNanos == Timeouts.FOR_EVER) {
            return WasiHttp.NONE;
        }
        int options = WasiHttp.newOptions();
        // A host without this time-out applies its own.
        WasiHttp.setConnectTimeout(options, 1, head.connectNanos);
        return options;
    }

    @Override
    public ResponseHead awaitResponse(Deadline deadline) throws TransferException {
        while (!hasResponse()) {
            arrival = arrival == null ? Pollable.of(WasiHttp.subscribe(future)) : arrival;
            deadline.await(arrival);
        }
        dropFuture();
        int status = WasiHttp.status(response);
        if (status == SWITCHING_PROTOCOLS) {
            throw new TransferException(Failure.MALFORMED, "the server has switched protocols");
        }
        return new ResponseHead(status, WasiFields.lift(WasiHttp.responseFields(response)), null, null);
    }

    private boolean hasResponse() throws TransferException {
        checkOpen();
        if (failure != null) {
            throw failure;
        } else if (response != WasiHttp.NONE) {
            return true;
        }
        int option = Canonical.enter();
        try {
            WasiHttp.outcome(future, option);
            if (Memory.getByte(option) == 0) {
                return false;
            }
            // The result in between is an error only if the outcome is asked for again.
            int result = option + 2 * PAYLOAD;
            if (Memory.getByte(result) != 0) {
                throw failure = WasiErrors.at(result + PAYLOAD);
            }
            response = Memory.getInt(result + PAYLOAD);
            return true;
        } finally {
            Canonical.leave();
        }
    }

    private void dropFuture() {
        if (arrival != null) {
            arrival.close();
        }
        if (future != WasiHttp.NONE) {
            WasiHttp.dropFuture(future);
            future = WasiHttp.NONE;
        }
    }

    @Override
    void consume(int result) {
        WasiHttp.consumeResponse(response, result);
    }

    @Override
    void release() {
        dropFuture();
        if (response != WasiHttp.NONE) {
            WasiHttp.dropIncomingResponse(response);
        }
    }
}
