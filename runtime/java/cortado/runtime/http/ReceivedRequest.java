package cortado.runtime.http;

import java.net.InetSocketAddress;

/** A server's side of a transfer. If it is closed without a response, the client gets a 500 or loses its connection. */
interface ReceivedRequest extends Transfer {
    String method();

    /** The path and the query. */
    String target();

    String protocol();

    Fields fields();

    /** The wildcard address with port 0, if the host does not tell. */
    InetSocketAddress remoteAddress();

    InetSocketAddress localAddress();

    /** Sends the head of the response. Unless the length is {@link #NO_BODY}, the body must then be finished. */
    void respond(int status, Fields fields, long length) throws TransferException;
}
