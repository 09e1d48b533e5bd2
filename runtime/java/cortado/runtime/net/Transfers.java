package cortado.runtime.net;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.net.Dispatchers.Dispatcher;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Moves bytes between the buffers of a channel and its {@link Endpoint}. The JDK would copy them off the heap. */
final class Transfers {
    /** The most that is copied at once for buffers that are several, or have no array. */
    private static final int CHUNK = 65_536;

    private Transfers() {}

    static int read(Endpoint endpoint, ByteBuffer[] buffers, int first, int count) throws IOException {
        for (int i = first; i < first + count; i++) {
            if (buffers[i].isReadOnly()) {
                throw new IllegalArgumentException("Read-only buffer");
            }
        }
        int room = chunkSize(buffers, first, count);
        if (room == 0) {
            return 0;
        } else if (count == 1 && buffers[first].hasArray()) {
            ByteBuffer buffer = buffers[first];
            int length = endpoint.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
            buffer.position(buffer.position() + Math.max(length, 0));
            return length;
        }
        byte[] chunk = new byte[room];
        int length = endpoint.read(chunk, 0, room);
        for (int i = first, done = 0; done < length; i++) {
            int part = Math.min(length - done, buffers[i].remaining());
            buffers[i].put(chunk, done, part);
            done += part;
        }
        return length;
    }

    /** In blocking mode it writes everything, unless the endpoint is closed meanwhile. */
    static long write(Endpoint endpoint, ByteBuffer[] buffers, int first, int count) throws IOException {
        long total = 0;
        for (int size; (size = chunkSize(buffers, first, count)) > 0; ) {
            int length = writeChunk(endpoint, buffers, first, count, size);
            advance(buffers, first, length);
            total += Math.max(length, 0);
            if (length < size || endpoint.isClosed) {
                return total == 0 ? Endpoint.UNAVAILABLE : total;
            }
        }
        return total;
    }

    /** Several buffers go out in one write, and so in as few packets as can be. */
    private static int writeChunk(Endpoint endpoint, ByteBuffer[] buffers, int first, int count, int size)
            throws IOException {
        if (count == 1 && buffers[first].hasArray()) {
            ByteBuffer buffer = buffers[first];
            return write(endpoint, buffer.array(), buffer.arrayOffset() + buffer.position(), size);
        }
        byte[] chunk = new byte[size];
        for (int i = first, done = 0; done < size; i++) {
            int part = Math.min(size - done, buffers[i].remaining());
            buffers[i].get(buffers[i].position(), chunk, done, part);
            done += part;
        }
        return write(endpoint, chunk, 0, size);
    }

    /** Gives how many bytes were written, which may be none. */
    static int write(Endpoint endpoint, byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (done < length && !endpoint.isClosed) {
            int count = endpoint.write(bytes, offset + done, length - done);
            if (count > 0) {
                done += count;
            } else if (endpoint.isBlocking) {
                endpoint.await(Endpoint.WRITABLE, 0, false);
            } else {
                break;
            }
        }
        while (endpoint.isBlocking && !endpoint.isClosed && endpoint.hasBacklog()) {
            endpoint.await(Endpoint.WRITABLE, 0, false);
        }
        if (!endpoint.isBlocking && done > 0) {
            Lingering.watch(endpoint);
        }
        return done;
    }

    private static int chunkSize(ByteBuffer[] buffers, int first, int count) {
        int size = 0;
        for (int i = first; i < first + count && size < CHUNK; i++) {
            size += Math.min(buffers[i].remaining(), CHUNK - size);
        }
        return size;
    }

    private static void advance(ByteBuffer[] buffers, int first, int length) {
        for (int i = first; length > 0; i++) {
            int part = Math.min(length, buffers[i].remaining());
            buffers[i].position(buffers[i].position() + part);
            length -= part;
        }
    }

    @Patch("sun/nio/ch/IOUtil")
    static final class UtilityPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static int fdVal(FileDescriptor descriptor) {
            return -1;
        }

        @Replace
        static void configureBlocking(FileDescriptor descriptor, boolean isBlocking) {
            Endpoint.of(descriptor).isBlocking = isBlocking;
        }

        @Replace
        static int read(FileDescriptor descriptor, ByteBuffer buffer, long position, Dispatcher dispatcher)
                throws IOException {
            return Transfers.read(Endpoint.of(descriptor), new ByteBuffer[] {buffer}, 0, 1);
        }

        @Replace
        static long read(FileDescriptor descriptor, ByteBuffer[] buffers, int first, int count, Dispatcher dispatcher)
                throws IOException {
            return Transfers.read(Endpoint.of(descriptor), buffers, first, count);
        }

        @Replace
        static int write(FileDescriptor descriptor, ByteBuffer buffer, long position, Dispatcher dispatcher)
                throws IOException {
            return (int) Transfers.write(Endpoint.of(descriptor), new ByteBuffer[] {buffer}, 0, 1);
        }

        @Replace
        static long write(FileDescriptor descriptor, ByteBuffer[] buffers, int first, int count, Dispatcher dispatcher)
                throws IOException {
            return Transfers.write(Endpoint.of(descriptor), buffers, first, count);
        }
    }
}
