package cortado.runtime.zip;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * The natives of {@code Inflater} and {@code Deflater}. They take the address of a native stream, which callers always
 * fetch just before. So the holder of the address keeps the stream, and fetching selects it; a table would leak.
 */
final class StreamPatches {
    private static final long OPEN = 1;

    private static Decompressor decompressor;
    private static Compressor compressor;

    private StreamPatches() {}

    private static long progress(int read, int written, boolean isDone, boolean needsDictionary) {
        return read | (long) written << 31 | (isDone ? 1L << 62 : 0) | (needsDictionary ? 1L << 63 : 0);
    }

    @Patch("java/util/zip/Inflater$InflaterZStreamRef")
    static final class InflaterHolder {
        private Decompressor stream;

        @Replace
        private InflaterHolder(Inflater owner, long address) {
            stream = decompressor;
        }

        @Replace
        long address() {
            decompressor = stream;
            return stream == null ? 0 : OPEN;
        }

        @Replace
        void clean() {
            stream = null;
        }
    }

    @Patch("java/util/zip/Inflater")
    static final class InflaterPatch {
        @Alias
        private int inputConsumed;

        @Alias
        private int outputConsumed;

        @Replace
        @RunTimeOnly
        private static long init(boolean isBare) {
            decompressor = new Decompressor(isBare);
            return OPEN;
        }

        @Replace
        private static void setDictionary(long address, byte[] bytes, int offset, int length) {
            decompressor.setDictionary(bytes, offset, length);
        }

        @Replace
        private long inflateBytesBytes(
                long address, byte[] source, int from, int available, byte[] target, int to, int room)
                        throws DataFormatException {
            Decompressor stream = decompressor;
            String failure = stream.run(source, from, available, target, to, room);
            inputConsumed = stream.inputPosition - from;
            outputConsumed = stream.outputPosition - to;
            if (failure != null) {
                throw new DataFormatException(failure);
            }
            return progress(inputConsumed, outputConsumed, stream.isDone(), stream.needsDictionary());
        }

        @Replace
        private static int getAdler(long address) {
            return decompressor.checksum;
        }

        @Replace
        private static void reset(long address) {
            decompressor.reset();
        }
    }

    @Patch("java/util/zip/Deflater$DeflaterZStreamRef")
    static final class DeflaterHolder {
        Compressor stream;

        @Replace
        private DeflaterHolder(Deflater owner, long address) {
            stream = compressor;
        }

        @Replace
        long address() {
            compressor = stream;
            DeflaterPatch.selected = this;
            return stream == null ? 0 : OPEN;
        }

        @Replace
        void clean() {
            stream = null;
        }
    }

    @Patch("java/util/zip/Deflater")
    static final class DeflaterPatch {
        static DeflaterHolder selected;

        @Replace
        @RunTimeOnly
        private static long init(int level, int strategy, boolean isBare) {
            compressor = new Compressor(level, strategy, isBare);
            return OPEN;
        }

        @Replace
        private static void setDictionary(long address, byte[] bytes, int offset, int length) {
            compressor.setDictionary(bytes, offset, length);
        }

        /** If the lowest bit of {@code changes} is set, the next two are a new strategy and the rest a new level. */
        @Replace
        private long deflateBytesBytes(
                long address, byte[] source, int from, int count, byte[] target, int to, int room, int flush,
                int changes) {
            Compressor stream = compressor;
            if ((changes & 1) != 0) {
                stream.configure(changes >> 3, changes >> 1 & 3);
            }
            stream.run(source, from, count, target, to, room, flush);
            return progress(stream.read, stream.written, stream.isDone(), false);
        }

        @Replace
        private static int getAdler(long address) {
            return compressor.checksum;
        }

        @Replace
        private static void reset(long address) {
            selected.stream = compressor.fresh();
        }
    }
}
