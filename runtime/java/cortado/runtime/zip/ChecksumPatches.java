package cortado.runtime.zip;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** The natives of the checksums. */
final class ChecksumPatches {
    private ChecksumPatches() {}

    @Patch("java/util/zip/CRC32")
    static final class Crc32Patch {
        @Replace
        private static int update(int crc, int value) {
            return Crc32.update(crc, value);
        }

        @Replace
        private static int updateBytes0(int crc, byte[] bytes, int offset, int length) {
            return Crc32.update(crc, bytes, offset, length);
        }
    }

    @Patch("java/util/zip/Adler32")
    static final class Adler32Patch {
        @Replace
        private static int update(int adler, int value) {
            return Adler32Sum.update(adler, value);
        }

        @Replace
        private static int updateBytes(int adler, byte[] bytes, int offset, int length) {
            return Adler32Sum.update(adler, bytes, offset, length);
        }
    }

    @Patch("java/util/zip/ZipUtils")
    static final class ZipUtilsPatch {
        @Replace
        static void loadLibrary() {}
    }
}
