package cortado.runtime.http;

import cortado.runtime.link.Import;

/**
 * The HTTP functions of the JavaScript loader, which are in its {@code http.mjs}. A transfer or listener is known by
 * the handle of its pollable. Heads cross as lines of Latin-1 text, in pieces that fit into scratch memory.
 */
final class LoaderHttp {
    /** What reading and writing give if the transfer has failed. */
    static final int FAILED = -2;

    private static final String LOADER = "cortado";

    private LoaderHttp() {}

    /** Adds to the text that the next call of {@link #listen}, {@link #respond} or {@link #send} takes. */
    @Import(module = LOADER, name = "http_put_text")
    static native void putText(int address, int length);

    /** Copies a piece of the head, or of the message of the failure, and gives its length. */
    @Import(module = LOADER, name = "http_get_text")
    static native int getText(int handle, boolean isMessage, int offset, int address, int capacity);

    @Import(module = LOADER, name = "http_has_head")
    static native boolean hasHead(int handle);

    /** The ordinal of a {@link Failure}, or -1. */
    @Import(module = LOADER, name = "http_failure")
    static native int failure(int handle);

    /** Gives 0 if nothing has arrived, and -1 at the end. */
    @Import(module = LOADER, name = "http_read")
    static native int read(int handle, int address, int capacity);

    /** Takes all of the bytes or none, and gives their count. */
    @Import(module = LOADER, name = "http_write")
    static native int write(int handle, int address, int length);

    @Import(module = LOADER, name = "http_finish")
    static native void finish(int handle);

    @Import(module = LOADER, name = "http_close")
    static native void close(int handle);

    /** Takes the address, the port and the backlog. The head has the first two as bound, or is empty in a handler. */
    @Import(module = LOADER, name = "http_listen")
    static native void listen(int handle);

    /**
     * Gives the next request this handle, if one is waiting. Its head has the method, the target, the protocol, the
     * remote and the local address with their ports, and the fields.
     */
    @Import(module = LOADER, name = "http_accept")
    static native boolean accept(int listener, int handle);

    /** Takes the status, the reason, the length of the body and the fields. */
    @Import(module = LOADER, name = "http_respond")
    static native void respond(int handle);

    /**
     * Takes the method, the origin, the target, the length of the body, the milliseconds for connecting, whether to
     * follow redirects, and the fields. The head has the status, the status line, the final URL and the fields.
     */
    @Import(module = LOADER, name = "http_send")
    static native void send(int handle);
}
