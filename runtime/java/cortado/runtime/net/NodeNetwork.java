package cortado.runtime.net;

import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Import;
import cortado.runtime.link.Patch;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/**
 * The functions of the loader's {@code sockets.mjs}. A socket or lookup goes by the handle of the pollable that is
 * marked when it has something to read. Texts and data pass through scratch memory. A negative result is the complement
 * of one of the {@link NetworkErrors}.
 */
final class NodeNetwork {
    private static final String LOADER = "cortado";

    static final int PENDING = ~NetworkErrors.WOULD_BLOCK;

    private NodeNetwork() {}

    /** The address is a text. If that is empty, it stands for all addresses of both families. */
    @Import(module = LOADER, name = "socket_listen")
    static native void listen(int socket, int address, int length, int port);

    /** A socket that listens gives up its address to the connection. */
    @Import(module = LOADER, name = "socket_connect")
    static native void connect(int socket, int writable, int address, int length, int port);

    /** Zero once it listens, is connected or has been looked up. */
    @Import(module = LOADER, name = "socket_status")
    static native int status(int socket);

    @Import(module = LOADER, name = "socket_accept")
    static native int accept(int listener, int socket, int writable);

    /** Writes the port as an {@code int} and then the address as a text, and gives the length of that. */
    @Import(module = LOADER, name = "socket_address")
    static native int address(int socket, boolean isRemote, int result);

    @Import(module = LOADER, name = "socket_read")
    static native int read(int socket, int buffer, int length);

    @Import(module = LOADER, name = "socket_write")
    static native int write(int socket, int buffer, int length);

    @Import(module = LOADER, name = "socket_available")
    static native int available(int socket);

    /** All the events of {@link Endpoint} that hold. */
    @Import(module = LOADER, name = "socket_events")
    static native int events(int socket);

    @Import(module = LOADER, name = "socket_configure")
    static native void configure(int socket, boolean hasNoDelay, boolean keepsAlive);

    @Import(module = LOADER, name = "socket_end")
    static native void end(int socket);

    @Import(module = LOADER, name = "socket_close")
    static native void close(int socket, boolean resets);

    /** The addresses can then be read, a text each time. */
    @Import(module = LOADER, name = "socket_lookup")
    private static native void startLookup(int lookup, int name, int length);

    static void lookUp(String name, List<InetAddress> found) throws UnknownHostException {
        Pollable done = Pollable.create();
        try {
            startLookup(done.handle, Memory.base(), putText(name));
            int status = awaitStatus(done);
            if (status < 0) {
                throw NetworkErrors.ofLookup(name, ~status);
            }
            for (int length; (length = read(done.handle, Memory.base(), Memory.SCRATCH)) > 0; ) {
                found.add(addressAt(Memory.base(), length, name));
            }
        } finally {
            close(done.handle, false);
            done.close();
        }
    }

    static int awaitStatus(Pollable socket) {
        int status;
        while ((status = status(socket.handle)) == PENDING) {
            socket.await(Timeouts.FOR_EVER, false);
        }
        return status;
    }

    /** Writes a short ASCII text to scratch memory, and gives its length. */
    static int putText(String text) {
        for (int i = 0; i < text.length(); i++) {
            Memory.putByte(Memory.base() + i, (byte) text.charAt(i));
        }
        return text.length();
    }

    /** Parses an address in memory. The name that it gets may be null. */
    static InetAddress addressAt(int start, int length, String name) throws UnknownHostException {
        char[] characters = new char[length];
        for (int i = 0; i < length; i++) {
            characters[i] = (char) Memory.getByte(start + i);
        }
        String text = new String(characters);
        byte[] bytes = text.indexOf(':') < 0 ? Syntax.textToNumericFormatV4(text) : Syntax.textToNumericFormatV6(text);
        return InetAddress.getByAddress(name, bytes);
    }

    @Patch("sun/net/util/IPAddressUtil")
    static final class Syntax {
        @Alias
        static native byte[] textToNumericFormatV4(String text);

        @Alias
        static native byte[] textToNumericFormatV6(String text);
    }
}
