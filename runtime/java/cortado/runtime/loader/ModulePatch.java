package cortado.runtime.loader;

import cortado.runtime.Table;
import cortado.runtime.jrt.JdkImage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.util.Objects;
import java.util.Set;

/** The JDK's modules and the unnamed ones. The linker does not enforce their boundaries, so each reads every other. */
@Patch("java/lang/Module")
final class ModulePatch {
    @Alias
    private String name;

    @Alias
    ModulePatch(ClassLoaderPatch loader) {}

    private static final class Known {
        static final Table<String, ModulePatch> MODULES = new Table<>();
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

    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    ModuleDescriptor getDescriptor() {
        return name == null ? null : SystemModules.descriptorOf(name);
    }

    @Replace
    ModuleLayer getLayer() {
        return name == null ? null : ModuleLayer.boot();
    }

    @Replace
    Set<String> getPackages() {
        if (name == null) {
            throw Packages.noList();
        }
        return getDescriptor().packages();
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
        return name == null || SystemModules.exports(name, packageName);
    }

    @Replace
    boolean isExported(String packageName, ModulePatch other) {
        return other == this || isExported(packageName)
                || other.name == null && AddedExports.include(name, packageName);
    }

    @Replace
    boolean isOpen(String packageName) {
        return name == null || name.equals("jdk.unsupported") && packageName.startsWith("sun.");
    }

    @Replace
    boolean isOpen(String packageName, ModulePatch other) {
        return other == this || isOpen(packageName);
    }

    @Replace
    @WithCaller
    InputStream getResourceAsStream(String resource) {
        return getResourceAsStream(resource, Object.class);
    }

    /** Each module has a descriptor at the same path. Any other file of the JDK is in only one module. */
    @Inline
    InputStream getResourceAsStream(String resource, Class<?> caller) {
        String path = relative(resource);
        if (name != null && isDescriptor(path)) {
            return new ByteArrayInputStream(JdkImage.read(name, path));
        }
        JdkResources.refuseIfUnlinked(caller, path);
        for (Resource copy : Resources.findAll(path)) {
            if (Objects.equals(copy.module, name)) {
                return new ByteArrayInputStream(copy.contents());
            }
        }
        return null;
    }

    @Fold
    private static boolean isDescriptor(String path) {
        return path.equals("module-info.class");
    }

    @Fold
    private static String relative(String path) {
        return path.startsWith("/") ? path.substring(1) : path;
    }
}
