package cortado.runtime.files;

import cortado.runtime.host.OpenFile;
import cortado.runtime.host.SharedMappings;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel.MapMode;
import java.util.Objects;

/** Mapped buffers are ordinary direct buffers, whose memory {@link SharedMappings} keeps coherent with the file. */
final class MappedBuffers {
    private MappedBuffers() {}

    static MappedByteBuffer map(OpenFile file, MapMode mode, long position, int size) throws IOException {
        // A view from `asReadOnlyBuffer` would not do, since libraries unmap with `Unsafe.invokeCleaner`.
        Object buffer = mode == MapMode.READ_ONLY ? new ReadOnlyBuffer(size) : ByteBuffer.allocateDirect(size);
        int address = (int) ((AddressedBuffer) buffer).address;
        SharedMappings.load(file, position, address, size);
        if (mode != MapMode.PRIVATE && size > 0) {
            SharedMappings.add(file, position, address, size, mode == MapMode.READ_WRITE);
        }
        return (MappedByteBuffer) buffer;
    }

    @Patch("java/nio/Buffer")
    static final class AddressedBuffer {
        @Alias
        long address;
    }

    @Patch("java/nio/DirectByteBufferR")
    static final class ReadOnlyBuffer {
        @Alias
        ReadOnlyBuffer(int capacity) {}
    }

    @Patch("java/nio/MappedByteBuffer")
    static final class MappedBufferPatch {
        @Replace
        MappedBufferPatch force() {
            try {
                SharedMappings.force((int) ((AddressedBuffer) (Object) this).address);
                return this;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Replace
        MappedBufferPatch force(int index, int length) {
            Objects.checkFromIndexSize(index, length, ((ByteBuffer) (Object) this).capacity());
            return force();
        }
    }
}
