package cortado.runtime.net;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.net.Dispatchers.Dispatcher;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Set;
import java.util.function.Consumer;

/** Puts the JDK's socket channels on {@link Endpoint}. */
final class ChannelPatches {
    private ChannelPatches() {}

    @Patch("sun/nio/ch/SelectorProviderImpl")
    abstract static class Provider extends SelectorProvider {
        @Alias
        Provider() {}

        @Alias
        @Override
        public native SocketChannel openSocketChannel() throws IOException;

        @Alias
        @Override
        public native ServerSocketChannel openServerSocketChannel() throws IOException;
    }

    @Patch("sun/nio/ch/SelChImpl")
    interface Selectable {
        @Alias
        FileDescriptor getFD();

        /** An interrupt closes the channel, which ends the wait. */
        @Replace
        default void park(int events, long nanos) {
            Endpoint.of(getFD()).await(events, nanos, false);
        }
    }

    @Patch("sun/nio/ch/SelectorImpl")
    abstract static class SelectorBase extends AbstractSelector {
        @Alias
        SelectorBase(SelectorProvider provider) {
            super(provider);
        }

        @Alias
        protected final native void processDeregisterQueue() throws IOException;

        @Alias
        protected final native int processReadyEvents(int events, Key key, Consumer<SelectionKey> action);

        @Alias
        protected native void implRegister(Key key);

        @Alias
        @Override
        public final native void implCloseSelector();

        @Alias
        @Override
        protected final native SelectionKey register(AbstractSelectableChannel channel, int events, Object attachment);

        @Alias
        @Override
        public final native Set<SelectionKey> keys();

        @Alias
        @Override
        public final native Set<SelectionKey> selectedKeys();

        @Alias
        @Override
        public final native int selectNow();

        @Alias
        @Override
        public final native int select();

        @Alias
        @Override
        public final native int select(long millis);
    }

    @Patch("sun/nio/ch/SelectionKeyImpl")
    abstract static class Key extends SelectionKey {
        @Alias
        native int translateInterestOps();

        @Alias
        native int getIndex();

        @Alias
        native void setIndex(int index);
    }

    @Patch("sun/nio/ch/SocketChannelImpl")
    static final class ClientPatch {
        @Alias
        private FileDescriptor fd;

        @Replace
        boolean isUnixSocket() {
            return false;
        }

        @Replace
        private int tryRead(byte[] bytes, int offset, int length) throws IOException {
            return Endpoint.of(fd).read(bytes, offset, length);
        }

        @Replace
        private int tryWrite(byte[] bytes, int offset, int length) throws IOException {
            int count = Transfers.write(Endpoint.of(fd), bytes, offset, length);
            return count == 0 ? Endpoint.UNAVAILABLE : count;
        }

        @Redirect("sun/nio/ch/Net")
        @Jdk(since = 25)
        static boolean shouldShutdownWriteBeforeClose() {
            return false;
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        static void close(Dispatcher dispatcher, FileDescriptor socket) {
            Endpoint.of(socket).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(until = 24)
        static void preClose(Dispatcher dispatcher, FileDescriptor socket) {
            Endpoint.of(socket).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(since = 25)
        static void preClose(Dispatcher dispatcher, FileDescriptor socket, long reader, long writer) {
            Endpoint.of(socket).close();
        }
    }

    @Patch("sun/nio/ch/ServerSocketChannelImpl")
    static final class ServerPatch {
        @Replace
        boolean isUnixSocket() {
            return false;
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        static void close(Dispatcher dispatcher, FileDescriptor socket) {
            Endpoint.of(socket).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(until = 24)
        static void preClose(Dispatcher dispatcher, FileDescriptor socket) {
            Endpoint.of(socket).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(since = 25)
        static void preClose(Dispatcher dispatcher, FileDescriptor socket, long reader, long writer) {
            Endpoint.of(socket).close();
        }
    }

    /** The first call refuses this family, but the constructors of channels still test for it. */
    @Patch("sun/nio/ch/UnixDomainSockets")
    static final class UnixDomainPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static boolean isSupported() {
            throw Unsupported.feature("Unix domain sockets");
        }

        @Replace
        static FileDescriptor socket() throws IOException {
            throw Sockets.lacking("Unix domain sockets");
        }

        @Replace
        static UnixDomainSocketAddress localAddress(FileDescriptor socket) throws IOException {
            throw Sockets.lacking("Unix domain sockets");
        }
    }
}
