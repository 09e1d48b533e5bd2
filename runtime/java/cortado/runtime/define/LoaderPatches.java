package cortado.runtime.define;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.BuiltInLoader;
import cortado.runtime.loader.Classes;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Objects;

/** Lets class loaders define classes and find them again, and classes find their loaders. */
final class LoaderPatches {
    private LoaderPatches() {}

    static Class<?> define(String name, byte[] bytes, int offset, int length, ClassLoader in, ProtectionDomain domain) {
        if (offset < 0 || length < 0 || length > bytes.length - offset) {
            throw new ArrayIndexOutOfBoundsException();
        }
        Origin origin = new Origin(in);
        origin.domain = domain;
        return Definitions.define(origin, name, Arrays.copyOfRange(bytes, offset, offset + length));
    }

    /** Libraries use this to put a class into a loader that is not their own. */
    @Patch("jdk/internal/misc/Unsafe")
    @ForDefinedClasses
    static final class UnsafeDefinitions {
        @Replace
        Class<?> defineClass0(
                String name, byte[] bytes, int offset, int length, ClassLoader in, ProtectionDomain domain) {
            return define(name, bytes, offset, length, in, domain);
        }
    }

    @Patch("java/lang/ClassLoader")
    @ForDefinedClasses
    static final class Loader {
        /** Null while it has no class. */
        Namespace namespace;

        @Inline
        static Loader of(ClassLoader loader) {
            return (Loader) (Object) loader;
        }

        @Inline
        private ClassLoader self() {
            return (ClassLoader) (Object) this;
        }

        @Previous("loadClass")
        private native Class<?> delegate(String name, boolean resolves) throws ClassNotFoundException;

        @Replace
        Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            synchronized (this) {
                Class<?> known = findLoadedClass(name);
                return known != null ? known : delegate(name, resolves);
            }
        }

        @Replace
        Class<?> findLoadedClass(String name) {
            return Stage.isBuildTime() ? null : Namespace.loaded(self(), name);
        }

        @Replace
        Class<?> defineClass(String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
            return define(name, bytes, offset, length, self(), domain);
        }

        @Replace
        Class<?> defineClass(String name, ByteBuffer buffer, ProtectionDomain domain) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(buffer.position(), bytes);
            return defineClass(name, bytes, 0, bytes.length, domain);
        }

        @Alias
        native Package definePackage(String name, String specTitle, String specVersion, String specVendor, String title,
                String version, String vendor, URL sealBase);

        @Alias
        native Class<?> loadClass(Module module, String name);

        Package ownPackage(String name) {
            Package known = self().getDefinedPackage(name);
            return known != null ? known : definePackage(name, null, null, null, null, null, null, null);
        }
    }

    /** A {@code Lookup} can define classes in the built-in loaders. */
    @Patch("cortado/runtime/loader/Classes")
    @ForDefinedClasses
    static final class ClassesPatch {
        @Previous("require")
        private static native Class<?> requireCompiled(String name, boolean seesApplication)
                throws ClassNotFoundException;

        @Replace
        static Class<?> require(String name, boolean seesApplication) throws ClassNotFoundException {
            Class<?> compiled = Classes.find(Objects.requireNonNull(name));
            if (compiled == null && !Stage.isBuildTime()) {
                boolean isOfApplication = seesApplication && Namespace.loaded(null, name) == null;
                return Namespace.requireLoaded(isOfApplication ? BuiltInLoader.application() : null, name);
            }
            return requireCompiled(name, seesApplication);
        }
    }

    @Patch("java/lang/NamedPackage")
    @ForDefinedClasses
    static class NamedPackage {
        @Alias
        native Module module();
    }

    @Patch("java/lang/Package")
    @ForDefinedClasses
    static final class PackagePatch extends NamedPackage {
        @Previous("getPackageInfo")
        private native Class<?> compiledInfo();

        /** The class that has the annotations. Where there is none, any class without annotations will do. */
        @Replace
        private Class<?> getPackageInfo() {
            ClassLoader loader = module().getClassLoader();
            if (loader == null || (Object) loader instanceof BuiltInLoader) {
                return compiledInfo();
            }
            String name = ((Package) (Object) this).getName() + ".package-info";
            Class<?> info = Loader.of(loader).loadClass(module(), name);
            return info != null ? info : Namespace.class;
        }
    }

    @Patch("java/io/ObjectInputStream")
    @ForDefinedClasses
    static final class StreamPatch {
        /** Compiled frames do not count, but most loaders ask the application's first. */
        @Replace
        private static ClassLoader latestUserDefinedLoader() {
            ClassLoader loader = Activation.currentClass().getClassLoader();
            return loader != null ? loader : BuiltInLoader.application();
        }
    }

    @Patch("java/lang/Class")
    @ForDefinedClasses
    static final class ClassPatch extends Mirror {
        @Previous("forName")
        private static native Class<?> forCompiledName(String name, boolean initializes, ClassLoader loader)
                throws ClassNotFoundException;

        @Replace
        static Class<?> forName(String name, boolean initializes, ClassLoader loader) throws ClassNotFoundException {
            if (loader == null || (Object) loader instanceof BuiltInLoader || Stage.isBuildTime()) {
                return forCompiledName(name, initializes, loader);
            }
            Class<?> type = Namespace.load(loader, name);
            if (initializes) {
                Classes.initialize(type);
            }
            return type;
        }

        @Previous("forName")
        private static native Class<?> inCompiledModule(Module module, String name);

        @Replace
        static Class<?> forName(Module module, String name) {
            ClassLoader loader = module.getClassLoader();
            if (loader == null || Stage.isBuildTime()) {
                return inCompiledModule(module, name);
            }
            if (!((Object) loader instanceof BuiltInLoader)) {
                return Loader.of(loader).loadClass(module, name);
            }
            Class<?> compiled = inCompiledModule(module, name);
            return compiled != null ? compiled : Loader.of(loader).loadClass(module, name);
        }

        /** That of the class itself, or of an array's elements; null if that is compiled. */
        private DefinedClass elementDefinition() {
            Class<?> component = ((Class<?>) (Object) this).getComponentType();
            return component == null ? definition : ((ClassPatch) (Object) component).elementDefinition();
        }

        @Previous("getClassLoader")
        private native ClassLoader compiledLoader();

        @Replace
        ClassLoader getClassLoader() {
            DefinedClass type = elementDefinition();
            return type == null ? compiledLoader() : type.origin.loader;
        }

        @Previous("getModule")
        private native Module compiledModule();

        @Replace
        Module getModule() {
            DefinedClass type = elementDefinition();
            if (type == null) {
                return compiledModule();
            }
            Origin origin = type.origin;
            return origin.neighbour != null ? origin.neighbour.getModule() : origin.loader.getUnnamedModule();
        }

        /** Null if the class is compiled, or lies in the application's loader all the same. */
        @Inline
        private ClassLoader ownLoader() {
            ClassLoader loader = definition == null ? null : definition.origin.loader;
            return loader == BuiltInLoader.application() ? null : loader;
        }

        @Previous("getPackage")
        private native Package compiledPackage();

        @Replace
        Package getPackage() {
            ClassLoader loader = ownLoader();
            return loader == null
                    ? compiledPackage()
                    : Loader.of(loader).ownPackage(definition.mirror.getPackageName());
        }

        @Previous("getProtectionDomain")
        private native ProtectionDomain compiledDomain();

        @Replace
        ProtectionDomain getProtectionDomain() {
            if (definition == null) {
                return compiledDomain();
            }
            Origin origin = definition.origin;
            if (origin.domain == null) {
                origin.domain = origin.neighbour != null
                        ? origin.neighbour.getProtectionDomain()
                        : new ProtectionDomain(
                                new CodeSource(origin.location, (CodeSigner[]) null), null, origin.loader, null);
            }
            return origin.domain;
        }

        @Previous("getResourceAsStream")
        private native InputStream compiledStream(String name, Class<?> caller);

        @Replace
        InputStream getResourceAsStream(String name, Class<?> caller) {
            ClassLoader loader = ownLoader();
            return loader == null ? compiledStream(name, caller) : loader.getResourceAsStream(pathOf(name));
        }

        @Previous("getResource")
        private native URL compiledResource(String name, Class<?> caller);

        @Replace
        URL getResource(String name, Class<?> caller) {
            ClassLoader loader = ownLoader();
            return loader == null ? compiledResource(name, caller) : loader.getResource(pathOf(name));
        }

        private String pathOf(String name) {
            String folder = definition.mirror.getPackageName().replace('.', '/');
            return name.startsWith("/") ? name.substring(1) : folder.isEmpty() ? name : folder + "/" + name;
        }
    }
}
