package cortado.runtime.zip;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;

/** A module has no signature algorithms, so it reads a signed JAR as a JVM that lacks them does: as unsigned. */
final class JarPatches {
    private JarPatches() {}

    @Patch("java/util/jar/JarFile")
    static final class JarFilePatch {
        @Alias
        private boolean verify;

        @Replace
        private void maybeInstantiateVerifier() {
            verify = false;
        }

        @Replace
        private java.util.jar.Manifest getManifestFromReference() throws IOException {
            verify = false;
            return readManifest();
        }

        @Original("getManifestFromReference")
        private native java.util.jar.Manifest readManifest() throws IOException;
    }

    @Patch("java/util/jar/JarInputStream")
    static final class JarInputStreamPatch {
        @Alias
        private boolean doVerify;

        @Replace
        private java.util.jar.JarEntry checkManifest(java.util.jar.JarEntry first) throws IOException {
            doVerify = false;
            return readManifest(first);
        }

        @Original("checkManifest")
        private native java.util.jar.JarEntry readManifest(java.util.jar.JarEntry first) throws IOException;
    }

    @Patch("java/util/jar/JarVerifier")
    static final class VerifierPatch {
        @Replace
        VerifierPatch(String manifestName, byte[] manifest) {
            throw Unsupported.feature("verifying the signatures of a JAR");
        }
    }
}
