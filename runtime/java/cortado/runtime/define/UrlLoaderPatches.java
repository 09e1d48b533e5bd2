package cortado.runtime.define;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.URL;
import java.util.jar.Manifest;

/** Lets a {@code URLClassLoader} define classes from its folders and archives. */
final class UrlLoaderPatches {
    private UrlLoaderPatches() {}

    @Patch("java/net/URLClassLoader")
    @ForDefinedClasses
    static final class UrlLoader {
        @Alias
        private SearchPath ucp;

        @Alias
        private native Package definePackage(String name, Manifest manifest, URL location);

        /** The JDK's own would link the signers and permissions of the class. */
        @Replace
        Class<?> findClass(String name) throws ClassNotFoundException {
            Entry entry = ucp.getResource(name.replace('.', '/').concat(".class"));
            if (entry == null) {
                throw new ClassNotFoundException(name);
            }
            Origin origin = new Origin((ClassLoader) (Object) this);
            origin.location = entry.getCodeSourceURL();
            String packageName = Definitions.packageOf(name);
            try {
                Manifest manifest = packageName.isEmpty() ? null : entry.getManifest();
                if (manifest != null && origin.loader.getDefinedPackage(packageName) == null) {
                    definePackage(packageName, manifest, origin.location);
                }
                return Definitions.define(origin, name, entry.getBytes());
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }

    @Patch("jdk/internal/loader/URLClassPath")
    @ForDefinedClasses
    static final class SearchPath {
        @Alias
        native Entry getResource(String path);
    }

    @Patch("jdk/internal/loader/Resource")
    @ForDefinedClasses
    static final class Entry {
        @Alias
        native URL getCodeSourceURL();

        @Alias
        native Manifest getManifest() throws IOException;

        @Alias
        native byte[] getBytes() throws IOException;
    }
}
