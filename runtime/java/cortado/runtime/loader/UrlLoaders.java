package cortado.runtime.loader;

import cortado.runtime.Features;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;

/** A {@code URLClassLoader} serves the resources of its folders and archives, but defines no class from them. */
final class UrlLoaders {
    private UrlLoaders() {}

    @Patch("java/net/URLClassLoader")
    static final class LoaderPatch {
        /** The JDK's own would link the signers and permissions of the class. */
        @Replace
        Class<?> findClass(String name) throws ClassNotFoundException {
            URL file = search(name.replace('.', '/').concat(".class"));
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            throw Unsupported.feature("defining the class " + name + " from " + file + " without its interpreter; "
                    + "add its JAR or folder to the inputs, or name the classes that it may use with --open PATTERN");
        }

        /** The URL of a resource in an archive is of use only if it can be opened. */
        @Replace
        URL findResource(String name) {
            Features.linkJarUrls();
            return search(name);
        }

        @Original("findResource")
        private native URL search(String name);

        @Replace
        Enumeration<URL> findResources(String name) throws IOException {
            Features.linkJarUrls();
            return searchAll(name);
        }

        @Original("findResources")
        private native Enumeration<URL> searchAll(String name) throws IOException;
    }
}
