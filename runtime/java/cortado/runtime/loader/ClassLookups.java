package cortado.runtime.loader;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Provided;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.io.InputStream;
import java.net.URL;
import java.util.Objects;

/** What {@code Class} gets from loaders and modules. The methods are inlined, so that constant names fold. */
@Patch("java/lang/Class")
final class ClassLookups {
    @Provided
    private String moduleName;

    @Replace
    @Inline
    static Class<?> forName(String name) throws ClassNotFoundException {
        Class<?> type = Classes.require(name, true);
        Classes.initialize(type);
        return type;
    }

    @Replace
    @Inline
    static Class<?> forName(String name, boolean initializes, ClassLoaderPatch loader) throws ClassNotFoundException {
        boolean asksLoader = ClassLoaderPatch.hasSubclasses && loader != null && !name.startsWith("[");
        Class<?> type = asksLoader
                ? loader.loadClass(name, false)
                : Classes.require(name, loader != null && loader != BuiltInLoader.PLATFORM);
        if (initializes) {
            Classes.initialize(type);
        }
        return type;
    }

    @Replace
    @Inline
    static Class<?> forName(ModulePatch module, String name) {
        Class<?> type = Classes.find(Objects.requireNonNull(name));
        return type != null && (Object) type.getModule() == Objects.requireNonNull(module) ? type : null;
    }

    /** Only the private overloads of {@code forName} call this, and only reflection reaches those. */
    @Replace
    private static Class<?> forName0(String name, boolean initializes, ClassLoaderPatch loader, Class<?> caller)
            throws ClassNotFoundException {
        return forName(name, initializes, loader);
    }

    @Replace
    @Fold
    ClassLoaderPatch getClassLoader() {
        return ((ClassPatch) (Object) elementClass()).isApplication() ? BuiltInLoader.APPLICATION : null;
    }

    @Replace
    @Inline
    ClassLoaderPatch getClassLoader0() {
        return getClassLoader();
    }

    @Replace
    @Fold
    ModulePatch getModule() {
        return ModulePatch.named(elementClass().moduleName);
    }

    /** An array class that was made at run time knows its loader and its module only through its elements. */
    private ClassLookups elementClass() {
        Class<?> component = ((Class<?>) (Object) this).getComponentType();
        return component == null ? this : ((ClassLookups) (Object) component).elementClass();
    }

    @Replace
    Packages.PackagePatch getPackage() {
        Class<?> type = (Class<?>) (Object) this;
        return type.isPrimitive() || type.isArray() ? null : Packages.of(type);
    }

    @Replace
    @WithCaller
    InputStream getResourceAsStream(String name) {
        return getResourceAsStream(name, Object.class);
    }

    @Inline
    InputStream getResourceAsStream(String name, Class<?> caller) {
        return Resources.open(pathOf(name, caller));
    }

    @Replace
    @WithCaller
    URL getResource(String name) {
        return getResource(name, Object.class);
    }

    @Inline
    URL getResource(String name, Class<?> caller) {
        return ResourceUrls.first(pathOf(name, caller), true);
    }

    @Inline
    private String pathOf(String name, Class<?> caller) {
        Resources.linkUnlessGuessed(caller, name);
        String path = Resources.resolve((Class<?>) (Object) this, name);
        JdkResources.refuseIfUnlinked(caller, path);
        return path;
    }
}
