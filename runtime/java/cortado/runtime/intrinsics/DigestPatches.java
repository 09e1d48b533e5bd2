package cortado.runtime.intrinsics;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Replaces the compression functions of the common digests. Buffering and padding remain the JDK's. */
final class DigestPatches {
    private DigestPatches() {}

    @Patch("sun/security/provider/MD5")
    @ForSpeed
    static final class Md5Patch {
        @Alias
        private int[] state;

        @Replace
        private void implCompress0(byte[] block, int start) {
            Md5.compress(state, block, start);
        }
    }

    @Patch("sun/security/provider/SHA")
    @ForSpeed
    static final class Sha1Patch {
        @Alias
        private int[] state;

        @Alias
        private int[] W;

        @Replace
        private void implCompress0(byte[] block, int start) {
            if (W == null) {
                W = new int[Sha1.ROUNDS];
            }
            Sha1.compress(state, W, block, start);
        }
    }

    @Patch("sun/security/provider/SHA2")
    @ForSpeed
    static final class Sha256Patch {
        @Alias
        private static int[] ROUND_CONSTS;

        @Alias
        private int[] state;

        @Replace
        private void implCompress0(byte[] block, int start) {
            Sha256.compress(state, ROUND_CONSTS, block, start);
        }
    }

    @Patch("sun/security/provider/SHA5")
    @ForSpeed
    static final class Sha512Patch {
        @Alias
        private static long[] ROUND_CONSTS;

        @Alias
        private long[] state;

        @Replace
        private void implCompress0(byte[] block, int start) {
            Sha512.compress(state, ROUND_CONSTS, block, start);
        }
    }
}
