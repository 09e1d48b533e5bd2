package cortado.runtime.net;

import cortado.runtime.host.Pollable;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.net.Dispatchers.Dispatcher;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.spi.SelectorProvider;
import java.util.List;

/** A {@code Pipe} between threads, with the JDK's own channels at its ends. It needs nothing of the host. */
final class MemoryPipe extends Pipe {
    private static final int CAPACITY = 65_536;

    /** The unread bytes lie between its position and its limit. */
    private final ByteBuffer content = ByteBuffer.allocate(CAPACITY).limit(0);

    private final Pollable readable = Pollable.local();
    private final Pollable writable = Pollable.local();
    private final End readEnd = new End();
    private final End writeEnd = new End();
    private final SourceChannel source;
    private final SinkChannel sink;

    MemoryPipe(SelectorProvider provider) {
        source = (SourceChannel) (Object) new SourcePatch(provider, readEnd.attachTo(new FileDescriptor()));
        sink = (SinkChannel) (Object) new SinkPatch(provider, writeEnd.attachTo(new FileDescriptor()));
    }

    @Override
    public SourceChannel source() {
        return source;
    }

    @Override
    public SinkChannel sink() {
        return sink;
    }

    /** Each channel uses only the direction that it has. */
    private final class End extends Endpoint {
        @Override
        int read(byte[] bytes, int offset, int length) {
            if (isClosed || !content.hasRemaining()) {
                return isBroken() ? END : UNAVAILABLE;
            }
            int count = Math.min(length, content.remaining());
            content.get(bytes, offset, count);
            writable.mark();
            return count;
        }

        @Override
        int write(byte[] bytes, int offset, int length) throws IOException {
            if (isBroken()) {
                throw NetworkErrors.ofWrite(NetworkErrors.BROKEN_PIPE);
            }
            int count = Math.min(length, CAPACITY - content.remaining());
            if (count == 0) {
                return UNAVAILABLE;
            }
            content.compact().put(bytes, offset, count).flip();
            readable.mark();
            return count;
        }

        @Override
        int poll(int events) {
            int unread = content.remaining();
            return isBroken() ? FAILED : events & ((unread > 0 ? READABLE : 0) | (unread < CAPACITY ? WRITABLE : 0));
        }

        @Override
        void addPollables(int events, List<Pollable> pollables) {
            pollables.add(this == readEnd ? readable : writable);
        }

        @Override
        void close() {
            isClosed = true;
            readable.close();
            writable.close();
        }

        private boolean isBroken() {
            return readEnd.isClosed || writeEnd.isClosed;
        }
    }

    @Patch("sun/nio/ch/SourceChannelImpl")
    static final class SourcePatch {
        @Alias
        SourcePatch(SelectorProvider provider, FileDescriptor end) {}

        @Replace("<clinit>")
        static void initialize() {}

        @Redirect("sun/nio/ch/NativeDispatcher")
        static void close(Dispatcher dispatcher, FileDescriptor end) {
            Endpoint.of(end).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(until = 24)
        static void preClose(Dispatcher dispatcher, FileDescriptor end) {
            Endpoint.of(end).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(since = 25)
        static void preClose(Dispatcher dispatcher, FileDescriptor end, long reader, long writer) {
            Endpoint.of(end).close();
        }
    }

    @Patch("sun/nio/ch/SinkChannelImpl")
    static final class SinkPatch {
        @Alias
        SinkPatch(SelectorProvider provider, FileDescriptor end) {}

        @Replace("<clinit>")
        static void initialize() {}

        @Redirect("sun/nio/ch/NativeDispatcher")
        static void close(Dispatcher dispatcher, FileDescriptor end) {
            Endpoint.of(end).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(until = 24)
        static void preClose(Dispatcher dispatcher, FileDescriptor end) {
            Endpoint.of(end).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(since = 25)
        static void preClose(Dispatcher dispatcher, FileDescriptor end, long reader, long writer) {
            Endpoint.of(end).close();
        }
    }
}
