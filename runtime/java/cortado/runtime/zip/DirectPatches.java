package cortado.runtime.zip;

import cortado.runtime.host.NativeMemory;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.zip.DataFormatException;

/** The natives of {@code java.util.zip} on direct buffers. They copy a piece at a time to or from an array. */
final class DirectPatches {
    private static final int PIECE = 32 * 1024;
    private static final long COUNT = Integer.MAX_VALUE;

    private DirectPatches() {}

    /** One call of a native on arrays. Its result has the counts of bytes read and written, 31 bits each, and flags. */
    private abstract static class Step {
        int read;
        int written;

        abstract long run(byte[] source, int from, int count, boolean isLast, byte[] target, int to, int room)
                throws DataFormatException;

        /** Where an array is null, the position in it is an address. */
        final long runAll(byte[] source, long from, int count, byte[] target, long to, int room)
                throws DataFormatException {
            while (true) {
                int inputSize = source != null ? count - read : Math.min(count - read, PIECE);
                int outputSize = target != null ? room - written : Math.min(room - written, PIECE);
                byte[] input = source != null ? source : NativeMemory.read(from + read, inputSize);
                byte[] output = target != null ? target : new byte[outputSize];
                boolean isLast = read + inputSize == count;
                long result = run(input, source != null ? (int) from + read : 0, inputSize, isLast,
                        output, target != null ? (int) to + written : 0, outputSize);
                int produced = (int) (result >> 31 & COUNT);
                if (target == null) {
                    NativeMemory.write(to + written, output, produced);
                }
                read += (int) (result & COUNT);
                written += produced;
                if (result >>> 62 != 0 || written == room || isLast && produced < outputSize) {
                    return result >>> 62 << 62 | (long) written << 31 | read;
                }
            }
        }
    }

    private static final class Inflation extends Step {
        private final InflaterPatch inflater;

        Inflation(InflaterPatch inflater) {
            this.inflater = inflater;
        }

        @Override
        long run(byte[] source, int from, int count, boolean isLast, byte[] target, int to, int room)
                throws DataFormatException {
            try {
                return inflater.inflateBytesBytes(0, source, from, count, target, to, room);
            } finally {
                inflater.inputConsumed += read;
                inflater.outputConsumed += written;
            }
        }
    }

    private static final class Deflation extends Step {
        private final DeflaterPatch deflater;
        private final int flush;
        private final int changes;

        Deflation(DeflaterPatch deflater, int flush, int changes) {
            this.deflater = deflater;
            this.flush = flush;
            this.changes = changes;
        }

        @Override
        long run(byte[] source, int from, int count, boolean isLast, byte[] target, int to, int room) {
            return deflater.deflateBytesBytes(0, source, from, count, target, to, room, isLast ? flush : 0, changes);
        }
    }

    @Patch("java/util/zip/Inflater")
    static final class InflaterPatch {
        @Alias
        int inputConsumed;
        @Alias
        int outputConsumed;

        @Alias
        native long inflateBytesBytes(long stream, byte[] source, int from, int count, byte[] target, int to, int room)
                throws DataFormatException;

        @Alias
        static native void setDictionary(long stream, byte[] bytes, int offset, int length);

        @Replace
        static void setDictionaryBuffer(long stream, long address, int length) {
            setDictionary(stream, NativeMemory.read(address, length), 0, length);
        }

        @Replace
        long inflateBytesBuffer(long stream, byte[] source, int from, int count, long to, int room)
                throws DataFormatException {
            return new Inflation(this).runAll(source, from, count, null, to, room);
        }

        @Replace
        long inflateBufferBytes(long stream, long from, int count, byte[] target, int to, int room)
                throws DataFormatException {
            return new Inflation(this).runAll(null, from, count, target, to, room);
        }

        @Replace
        long inflateBufferBuffer(long stream, long from, int count, long to, int room) throws DataFormatException {
            return new Inflation(this).runAll(null, from, count, null, to, room);
        }
    }

    @Patch("java/util/zip/Deflater")
    static final class DeflaterPatch {
        @Alias
        native long deflateBytesBytes(long stream, byte[] source, int from, int count, byte[] target, int to, int room,
                int flush, int changes);

        @Alias
        static native void setDictionary(long stream, byte[] bytes, int offset, int length);

        @Replace
        static void setDictionaryBuffer(long stream, long address, int length) {
            setDictionary(stream, NativeMemory.read(address, length), 0, length);
        }

        @Replace
        long deflateBytesBuffer(
                long stream, byte[] source, int from, int count, long to, int room, int flush, int changes)
                throws DataFormatException {
            return new Deflation(this, flush, changes).runAll(source, from, count, null, to, room);
        }

        @Replace
        long deflateBufferBytes(
                long stream, long from, int count, byte[] target, int to, int room, int flush, int changes)
                throws DataFormatException {
            return new Deflation(this, flush, changes).runAll(null, from, count, target, to, room);
        }

        @Replace
        long deflateBufferBuffer(long stream, long from, int count, long to, int room, int flush, int changes)
                throws DataFormatException {
            return new Deflation(this, flush, changes).runAll(null, from, count, null, to, room);
        }
    }

    @Patch("java/util/zip/CRC32")
    static final class Crc32Patch {
        @Replace
        private static int updateByteBuffer0(int crc, long address, int offset, int length) {
            return Crc32.update(crc, NativeMemory.read(address + offset, length), 0, length);
        }
    }

    @Patch("java/util/zip/Adler32")
    static final class Adler32Patch {
        @Replace
        private static int updateByteBuffer(int adler, long address, int offset, int length) {
            return Adler32Sum.update(adler, NativeMemory.read(address + offset, length), 0, length);
        }
    }
}
