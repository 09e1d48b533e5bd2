package cortado.runtime.loader;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Inline;
import cortado.runtime.link.NotesArguments;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Class loaders can delegate, but cannot define classes. */
@Patch("java/lang/ClassLoader")
class ClassLoaderPatch {
    /** Whether the program has made a loader of its own. */
    @Cache
    static boolean hasSubclasses;

    @Alias
    private String name;

    @Alias
    private ClassLoaderPatch parent;

    @Alias
    private ModulePatch unnamedModule;

    /** What a subclass has made with {@link #definePackage}. Null while there are none. */
    private Map<String, Packages.PackagePatch> ownPackages;

    /** By base name and locale. Null until a bundle is asked for. */
    private Map<String, BundleSearch.Cached> bundles;

    ClassLoaderPatch() {}

    @Replace
    private ClassLoaderPatch(Void checked, String name, ClassLoaderPatch parent) {
        adopt(name, parent);
        hasSubclasses = true;
    }

    final void adopt(String ownName, ClassLoaderPatch ownParent) {
        name = ownName;
        parent = ownParent;
        unnamedModule = new ModulePatch(this);
    }

    final Map<String, BundleSearch.Cached> bundleCache() {
        return bundles = bundles != null ? bundles : new HashMap<>();
    }

    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static ClassLoaderPatch getSystemClassLoader() {
        return BuiltInLoader.APPLICATION;
    }

    @Replace
    static ClassLoaderPatch getPlatformClassLoader() {
        return BuiltInLoader.PLATFORM;
    }

    @Replace
    static boolean registerAsParallelCapable() {
        return true;
    }

    @Replace
    @Inline
    static InputStream getSystemResourceAsStream(String name) {
        return Resources.open(name);
    }

    @Replace
    Class<?> loadClass(String className, boolean resolves) throws ClassNotFoundException {
        try {
            return parent == null ? Classes.requireLoadable(className, false) : parent.loadClass(className, false);
        } catch (ClassNotFoundException notInParent) {
            return findClass(className);
        }
    }

    @Alias
    native Class<?> findClass(String className) throws ClassNotFoundException;

    @Replace
    final Class<?> findLoadedClass(String className) {
        return null;
    }

    @Replace
    final Class<?> defineClass(String className, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        throw Unsupported.definingClasses();
    }

    @Replace
    final Class<?> defineClass(String className, ByteBuffer bytes, ProtectionDomain domain) {
        return defineClass(className, null, 0, 0, domain);
    }

    @Replace
    Packages.PackagePatch definePackage(String packageName, String specTitle, String specVersion, String specVendor,
            String title, String version, String vendor, URL sealBase) {
        if (getDefinedPackage(packageName) != null) {
            throw new IllegalArgumentException(packageName);
        }
        Packages.PackagePatch defined = new Packages.PackagePatch(
                packageName, specTitle, specVersion, specVendor, title, version, vendor, sealBase, this);
        ownPackages = ownPackages != null ? ownPackages : new HashMap<>();
        ownPackages.put(packageName, defined);
        return defined;
    }

    @Replace
    final Packages.PackagePatch getDefinedPackage(String packageName) {
        Objects.requireNonNull(packageName, "name cannot be null");
        if (this != BuiltInLoader.APPLICATION) {
            return ownPackages == null ? null : ownPackages.get(packageName);
        }
        Packages.PackagePatch known = Packages.find(packageName);
        return known != null && known.isApplication ? known : null;
    }

    @Replace
    Packages.PackagePatch getPackage(String packageName) {
        Packages.PackagePatch known = getDefinedPackage(packageName);
        if (known != null || parent != null) {
            return known != null ? known : parent.getPackage(packageName);
        }
        known = Packages.find(packageName);
        return known != null && !known.isApplication ? known : null;
    }

    @Replace
    Stream<Packages.PackagePatch> packages() {
        if (this instanceof BuiltInLoader) {
            throw Packages.noList();
        }
        return ownPackages == null ? Stream.empty() : ownPackages.values().stream();
    }

    @Replace
    Package[] getPackages() {
        throw Packages.noList();
    }

    /** A constant name links its resource, whichever loader is asked for it. */
    @Inline
    static void noteArguments(String path) {
        Resources.linkUnlessGuessed(path);
    }

    @Alias
    @Inline
    static native URL getSystemResource(String path);

    @Alias
    @Inline
    static native Enumeration<URL> getSystemResources(String path);

    @Replace
    @NotesArguments
    URL getResource(String path) {
        URL inherited = parent == null ? null : parent.getResource(path);
        return inherited != null ? inherited : findResource(path);
    }

    @Replace
    @NotesArguments
    Enumeration<URL> getResources(String path) throws IOException {
        List<URL> all = parent == null ? new ArrayList<>() : Collections.list(parent.getResources(path));
        all.addAll(Collections.list(findResources(path)));
        return Collections.enumeration(all);
    }

    @Alias
    @NotesArguments
    native Stream<URL> resources(String path);

    @Alias
    @NotesArguments
    native InputStream getResourceAsStream(String path);

    @Alias
    native URL findResource(String path);

    @Alias
    native Enumeration<URL> findResources(String path) throws IOException;

    @Alias
    final native ModulePatch getUnnamedModule();
}
