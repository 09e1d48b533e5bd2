package cortado.runtime.loader;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Inline;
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
import java.util.List;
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
    final ModulePatch.PackagePatch getDefinedPackage(String packageName) {
        ModulePatch.PackagePatch known = ModulePatch.knownPackage(packageName);
        return known != null && known.isApplication && this == BuiltInLoader.APPLICATION ? known : null;
    }

    @Replace
    ModulePatch.PackagePatch getPackage(String packageName) {
        return ModulePatch.knownPackage(packageName);
    }

    @Replace
    Stream<Package> packages() {
        throw ModulePatch.noDescriptors();
    }

    @Replace
    URL getResource(String path) {
        URL inherited = parent == null ? null : parent.getResource(path);
        return inherited != null ? inherited : findResource(path);
    }

    @Replace
    Enumeration<URL> getResources(String path) throws IOException {
        List<URL> all = parent == null ? new ArrayList<>() : Collections.list(parent.getResources(path));
        all.addAll(Collections.list(findResources(path)));
        return Collections.enumeration(all);
    }

    @Alias
    native InputStream getResourceAsStream(String path);

    @Alias
    native URL findResource(String path);

    @Alias
    native Enumeration<URL> findResources(String path) throws IOException;

    @Alias
    final native ModulePatch getUnnamedModule();
}
