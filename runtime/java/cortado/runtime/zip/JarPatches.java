package cortado.runtime.zip;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

/**
 * Keeps the JAR verifier, and with it certificates and signature algorithms, out of programs that read JARs. Reading a
 * signed JAR with verification on throws, since a changed entry would go unnoticed.
 */
final class JarPatches {
    private JarPatches() {}

    private static UnsupportedOperationException verifying() {
        return Unsupported.feature("verifying a signed JAR; to read it unverified, pass verify = false, "
                + "use ZipFile or ZipInputStream, or remove its META-INF/*.SF files");
    }

    private static boolean isSignatureFile(String name) {
        return name.regionMatches(true, 0, "META-INF/", 0, 9) && name.indexOf('/', 9) < 0
                && name.regionMatches(true, name.length() - 3, ".SF", 0, 3);
    }

    @Patch("java/util/jar/JarFile")
    static final class JarFilePatch {
        @Alias
        private boolean verify;
        @Alias
        private static ZipAccess JUZFA;

        @Replace
        private void maybeInstantiateVerifier() {
            if (verify && JUZFA.getManifestName((JarFile) (Object) this, true) != null) {
                throw verifying();
            }
        }

        @Replace
        private Manifest getManifestFromReference() throws IOException {
            boolean verifies = verify;
            verify = false;
            try {
                return readManifest();
            } finally {
                verify = verifies;
            }
        }

        @Original("getManifestFromReference")
        private native Manifest readManifest() throws IOException;
    }

    @Patch("jdk/internal/access/JavaUtilZipFileAccess")
    interface ZipAccess {
        @Alias
        String getManifestName(JarFile jar, boolean onlyIfSigned);
    }

    @Patch("java/util/jar/JarInputStream")
    static final class JarInputStreamPatch {
        @Alias
        private boolean doVerify;

        @Replace
        private JarEntry checkManifest(JarEntry first) throws IOException {
            boolean verifies = doVerify;
            doVerify = false;
            try {
                return readManifest(first);
            } finally {
                doVerify = verifies;
            }
        }

        @Original("checkManifest")
        private native JarEntry readManifest(JarEntry first) throws IOException;

        @Replace
        ZipEntry getNextEntry() throws IOException {
            ZipEntry entry = readNextEntry();
            if (doVerify && entry != null && isSignatureFile(entry.getName())) {
                throw verifying();
            }
            return entry;
        }

        @Original("getNextEntry")
        private native ZipEntry readNextEntry() throws IOException;
    }

    @Patch("java/util/jar/JarVerifier")
    static final class VerifierPatch {
        @Replace
        VerifierPatch(String manifestName, byte[] manifest) {
            throw verifying();
        }
    }
}
