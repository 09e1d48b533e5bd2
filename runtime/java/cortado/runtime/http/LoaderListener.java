package cortado.runtime.http;

import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/** The source of a server's requests in JavaScript: a port that Node listens on, or the {@code fetch} handler. */
final class LoaderListener {
    final InetSocketAddress address;
    final boolean isHandler;

    /** The loader treats a listener as a transfer without bodies, whose head is its address. */
    private final LoaderTransfer transfer = new LoaderTransfer(Pollable.create());

    private boolean isAccepting = true;

    LoaderListener(InetSocketAddress wanted, int backlog) throws IOException {
        InetAddress host = wanted.getAddress();
        String name = host.isAnyLocalAddress() ? "" : host.getHostAddress();
        LoaderTransfer.putHead(name + "\n" + wanted.getPort() + "\n" + backlog, new Fields());
        try {
            LoaderHttp.listen(transfer.handle());
            List<String> bound = transfer.awaitHead(Deadline.NONE);
            isHandler = bound.get(0).isEmpty();
            address = isHandler ? wanted : addressOf(bound.get(0), bound.get(1));
        } catch (TransferException failure) {
            transfer.close();
            throw new BindException(failure.getMessage());
        }
    }

    /** Waits for the next request. Gives null once the listener has stopped. */
    ReceivedRequest accept() {
        Pollable arrival = transfer.readable();
        Pollable change = Pollable.create();
        while (isAccepting) {
            if (LoaderHttp.accept(arrival.handle, change.handle)) {
                return new LoaderServerTransfer(change);
            }
            arrival.await(Timeouts.FOR_EVER, false);
        }
        change.close();
        return null;
    }

    void stopAccepting() {
        if (isAccepting) {
            isAccepting = false;
            LoaderHttp.finish(transfer.readable().handle);
            transfer.readable().mark();
        }
    }

    /** Also closes the connections that are left. */
    void close() {
        transfer.close();
    }

    /** The wildcard address if the literal is empty. This looks up no name, and so links no resolver. */
    static InetSocketAddress addressOf(String literal, String port) {
        int zone = literal.indexOf('%');
        byte[] bytes = literal.indexOf(':') < 0
                ? Literals.textToNumericFormatV4(literal)
                : Literals.textToNumericFormatV6(zone < 0 ? literal : literal.substring(0, zone));
        try {
            return bytes == null
                    ? new InetSocketAddress(0)
                    : new InetSocketAddress(InetAddress.getByAddress(bytes), Integer.parseInt(port));
        } catch (UnknownHostException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Patch("sun/net/util/IPAddressUtil")
    private static final class Literals {
        @Alias
        static native byte[] textToNumericFormatV4(String text);

        @Alias
        static native byte[] textToNumericFormatV6(String text);
    }
}
