package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;

/** The application's class loader, and its parent. They hold no state, since all classes were loaded at build time. */
public final class BuiltInLoader extends ClassLoaderPatch {
    static final BuiltInLoader PLATFORM = create("platform", null);
    static final BuiltInLoader APPLICATION = create("app", PLATFORM);

    /** Never runs, since it would say that the program has loaders of its own. */
    private BuiltInLoader() {}

    private static BuiltInLoader create(String name, BuiltInLoader parent) {
        BuiltInLoader loader = BuildTimeObjects.allocate(BuiltInLoader.class);
        loader.adopt(name, parent);
        return loader;
    }

    public static ClassLoader application() {
        return (ClassLoader) (Object) APPLICATION;
    }

    @Override
    Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        return Classes.requireLoadable(name, this == APPLICATION);
    }

    @Override
    URL getResource(String name) {
        return ResourceUrls.first(name, this == APPLICATION);
    }

    @Override
    Enumeration<URL> getResources(String name) {
        return Collections.enumeration(ResourceUrls.of(name, this == APPLICATION));
    }

    @Override
    InputStream getResourceAsStream(String name) {
        boolean isVisible = this == APPLICATION || Resources.findIn(Resource.JDK, name) != null;
        return isVisible ? Resources.open(name) : null;
    }
}
