package cortado.runtime.loader;

import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.util.Objects;
import java.util.Set;

/** Modules have names and nothing else: the linker does not enforce their boundaries. */
@Patch("java/lang/Module")
final class ModulePatch {
    @Alias
    private String name;

    @Alias
    ModulePatch(ClassLoaderPatch loader) {}

    private static final class Known {
        static final Table<String, ModulePatch> MODULES = new Table<>();
        static final Table<String, PackagePatch> PACKAGES = new Table<>();
    }

    /** The JDK's module of this name, or the application's for null. */
    @Fold
    static ModulePatch named(String name) {
        if (name == null) {
            return BuiltInLoader.APPLICATION.getUnnamedModule();
        }
        ModulePatch module = new ModulePatch(null);
        module.name = name;
        Known.MODULES.add(name, module);
        return Known.MODULES.get(name);
    }

    @Cache
    PackagePatch packageNamed(String packageName) {
        PackagePatch made = new PackagePatch(packageName, this);
        made.isApplication = name == null;
        Known.PACKAGES.add(packageName, made);
        return Known.PACKAGES.get(packageName);
    }

    /** Null until a class has been asked for this package. */
    @RunTimeOnly
    static PackagePatch knownPackage(String packageName) {
        return Known.PACKAGES.get(Objects.requireNonNull(packageName));
    }

    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    ModuleDescriptor getDescriptor() {
        if (name != null) {
            throw noDescriptors();
        }
        return null;
    }

    @Replace
    Set<String> getPackages() {
        throw noDescriptors();
    }

    static UnsupportedOperationException noDescriptors() {
        return Unsupported.feature("asking for the descriptors or packages of modules");
    }

    @Replace
    boolean canRead(ModulePatch other) {
        return true;
    }

    @Replace
    boolean canUse(Class<?> service) {
        return true;
    }

    @Replace
    ModulePatch addReads(ModulePatch other) {
        return this;
    }

    @Replace
    ModulePatch addUses(Class<?> service) {
        return this;
    }

    @Replace
    boolean isExported(String packageName) {
        boolean isInternal = packageName.startsWith("sun.") || packageName.contains(".internal");
        return name == null || !isInternal || name.equals("jdk.unsupported");
    }

    @Replace
    boolean isExported(String packageName, ModulePatch other) {
        return other == this || isExported(packageName);
    }

    @Replace
    boolean isOpen(String packageName) {
        return name == null;
    }

    @Replace
    boolean isOpen(String packageName, ModulePatch other) {
        return other == this || name == null;
    }

    @Replace
    @Inline
    InputStream getResourceAsStream(String path) {
        return Resources.open(relative(path));
    }

    @Fold
    private static String relative(String path) {
        return path.startsWith("/") ? path.substring(1) : path;
    }

    @Patch("java/lang/Package")
    static final class PackagePatch {
        boolean isApplication;

        @Alias
        PackagePatch(String name, ModulePatch module) {}

        @Replace
        static PackagePatch getPackage(String name) {
            return knownPackage(name);
        }

        @Replace
        static PackagePatch[] getPackages() {
            throw noDescriptors();
        }

        /** This class has no annotations at run time, so it stands in where there is no such file. */
        @Replace
        private Class<?> getPackageInfo() {
            Class<?> info = Classes.find(((Package) (Object) this).getName() + ".package-info");
            return info == null ? Known.class : info;
        }
    }
}
