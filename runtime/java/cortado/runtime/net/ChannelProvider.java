package cortado.runtime.net;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.net.SocketException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;

/** The one {@code SelectorProvider}. Selectors and pipes work on every host, and socket channels where sockets do. */
final class ChannelProvider extends ChannelPatches.Provider {
    private static final ChannelProvider INSTANCE = new ChannelProvider();

    @Override
    public AbstractSelector openSelector() {
        return new PollingSelector(this);
    }

    @Override
    public Pipe openPipe() {
        return new MemoryPipe(this);
    }

    @Override
    public SocketChannel openSocketChannel() throws IOException {
        Sockets.require();
        return super.openSocketChannel();
    }

    @Override
    public SocketChannel openSocketChannel(ProtocolFamily family) throws IOException {
        Sockets.require();
        return super.openSocketChannel(family);
    }

    @Override
    public ServerSocketChannel openServerSocketChannel() throws IOException {
        Sockets.require();
        return super.openServerSocketChannel();
    }

    @Override
    public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) throws IOException {
        Sockets.require();
        return super.openServerSocketChannel(family);
    }

    @Override
    public DatagramChannel openDatagramChannel() throws SocketException {
        throw Sockets.refusing("UDP");
    }

    @Override
    public DatagramChannel openDatagramChannel(ProtocolFamily family) throws SocketException {
        throw Sockets.refusing("UDP");
    }

    @Patch("java/nio/channels/spi/SelectorProvider")
    static final class ProviderPatch {
        @Replace
        static SelectorProvider provider() {
            return INSTANCE;
        }
    }
}
