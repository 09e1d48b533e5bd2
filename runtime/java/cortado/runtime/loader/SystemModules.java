package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.NotLinked;
import cortado.runtime.Release;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.jrt.ImageModuleReader;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The descriptors of the JDK's modules and the boot layer, which are worked out at build time. */
final class SystemModules {
    /** That of the class files of JDK 9. */
    private static final int FIRST_MODULE_VERSION = 53;

    private static final Table<String, ModuleDescriptor> DESCRIPTORS = new Table<>();

    /** For each module, the hash codes of the packages that it exports to all. Access checks need only these. */
    private static final Table<String, int[]> EXPORTS = new Table<>();

    private SystemModules() {}

    static ModuleDescriptor descriptorOf(String module) {
        return Stage.isBuildTime() ? read(module) : DESCRIPTORS.get(module);
    }

    static boolean exports(String module, String packageName) {
        return NotLinked.isAmong(Stage.isBuildTime() ? readExports(module) : EXPORTS.get(module), packageName);
    }

    /** The modules whose descriptors name the class. Works only at build time, and parses no others. */
    static List<ModuleDescriptor> mentioning(Class<?> type) {
        String internalName = type.getName().replace('.', '/');
        List<ModuleDescriptor> modules = new ArrayList<>();
        for (String name : Release.modules()) {
            if (contains(new String(moduleInfo(name), StandardCharsets.ISO_8859_1), internalName)) {
                modules.add(read(name));
            }
        }
        return modules;
    }

    @ForEachConstant("DESCRIPTORS")
    static void linkDescriptor(Module module) {
        if (module.isNamed()) {
            read(module.getName());
        }
    }

    @ForEachConstant("EXPORTS")
    static void linkExports(Module module) {
        if (module.isNamed()) {
            readExports(module.getName());
        }
    }

    /** The module of a class that is not a constant is made at run time. */
    @ForEachConstant("DESCRIPTORS")
    static void linkDescriptorOf(Class<?> type) {
        linkDescriptor(type.getModule());
    }

    @ForEachConstant("EXPORTS")
    static void linkExportsOf(Class<?> type) {
        linkExports(type.getModule());
    }

    @Cache
    private static ModuleDescriptor read(String module) {
        if (DESCRIPTORS.get(module) == null) {
            DESCRIPTORS.add(module, ModuleDescriptor.read(ByteBuffer.wrap(moduleInfo(module))));
        }
        return DESCRIPTORS.get(module);
    }

    @Cache
    private static int[] readExports(String module) {
        if (EXPORTS.get(module) == null) {
            List<String> packages = new ArrayList<>();
            for (ModuleDescriptor.Exports export : read(module).exports()) {
                if (!export.isQualified()) {
                    packages.add(export.source());
                }
            }
            EXPORTS.add(module, NotLinked.hashesOf(packages));
        }
        return EXPORTS.get(module);
    }

    @BuildTime("contains")
    private static native boolean contains(String text, String part);

    @BuildTime("moduleInfo")
    private static native byte[] moduleInfo(String module);

    /** All modules of the JDK's image. */
    private static final class Image implements ModuleFinder {
        static final Image INSTANCE = new Image();

        final Map<String, ModuleReference> modules = new HashMap<>();

        private Image() {
            for (String name : Release.modules()) {
                modules.put(name, new Listed(read(name)));
            }
        }

        @Override
        public Optional<ModuleReference> find(String name) {
            return Optional.ofNullable(modules.get(Objects.requireNonNull(name)));
        }

        @Override
        public Set<ModuleReference> findAll() {
            return Set.copyOf(modules.values());
        }
    }

    private static final class Listed extends ModuleReference {
        Listed(ModuleDescriptor descriptor) {
            super(descriptor, URI.create("jrt:/" + descriptor.name()));
        }

        @Override
        public ModuleReader open() {
            return new ImageModuleReader(descriptor().name());
        }
    }

    /** What {@code java} resolves for a class path: the modules with an API, and all that they need or use. */
    private static final class Boot {
        static final LayerPatch LAYER = BuildTimeObjects.allocate(LayerPatch.class);

        static {
            Map<String, Set<String>> reads = resolve();
            LAYER.cf = new ConfigurationPatch(Image.INSTANCE, reads);
            LAYER.parents = List.of(ModuleLayer.empty());
            LAYER.nameToModule = new HashMap<>();
            reads.keySet().forEach(name -> LAYER.nameToModule.put(name, ModulePatch.named(name)));
        }

        /** For each module of the layer, those that it reads. */
        private static Map<String, Set<String>> resolve() {
            Map<String, Set<String>> reads = new HashMap<>();
            Set<String> usedServices = new HashSet<>();
            Set<String> required = new HashSet<>();
            for (int known = -1; known < reads.size(); ) {
                known = reads.size();
                for (String name : Image.INSTANCE.modules.keySet()) {
                    boolean isRoot = readExports(name).length > 0 && !name.startsWith("jdk.incubator.");
                    if (!reads.containsKey(name) && (isRoot || required.contains(name) || serves(name, usedServices))) {
                        reads.put(name, addRequired(name, false, new HashSet<>()));
                        required.addAll(reads.get(name));
                        usedServices.addAll(read(name).uses());
                    }
                }
            }
            return reads;
        }

        private static boolean serves(String module, Set<String> services) {
            return !module.startsWith("jdk.incubator.")
                    && read(module).provides().stream().anyMatch(provided -> services.contains(provided.service()));
        }

        private static Set<String> addRequired(String module, boolean isTransitiveOnly, Set<String> found) {
            for (ModuleDescriptor.Requires requires : read(module).requires()) {
                Set<ModuleDescriptor.Requires.Modifier> modifiers = requires.modifiers();
                boolean isRead = !isTransitiveOnly || modifiers.contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE);
                if (isRead && !modifiers.contains(ModuleDescriptor.Requires.Modifier.STATIC)
                        && found.add(requires.name())) {
                    addRequired(requires.name(), true, found);
                }
            }
            return found;
        }
    }

    @Patch("java/lang/ModuleLayer")
    static final class LayerPatch {
        @Alias
        ConfigurationPatch cf;

        @Alias
        List<ModuleLayer> parents;

        @Alias
        Map<String, ModulePatch> nameToModule;

        @Replace
        static LayerPatch boot() {
            return Boot.LAYER;
        }

        @Replace
        static ModuleLayer.Controller defineModulesWithOneLoader(
                ConfigurationPatch modules, List<ModuleLayer> parents, ClassLoader parentLoader) {
            throw noLayers();
        }

        @Replace
        static ModuleLayer.Controller defineModulesWithManyLoaders(
                ConfigurationPatch modules, List<ModuleLayer> parents, ClassLoader parentLoader) {
            throw noLayers();
        }

        @Replace
        static ModuleLayer.Controller defineModules(
                ConfigurationPatch modules, List<ModuleLayer> parents, Function<String, ClassLoader> loaders) {
            throw noLayers();
        }

        private static UnsupportedOperationException noLayers() {
            return Unsupported.feature("defining a layer of modules, since all classes are compiled ahead of time");
        }
    }

    @Patch("jdk/internal/module/ModuleInfo")
    static final class ParserPatch {
        /** The JDK's own needs a version that the virtual machine stores as it starts. */
        @Redirect("jdk/internal/misc/VM")
        static boolean isSupportedModuleDescriptorVersion(int major, int minor) {
            return major >= FIRST_MODULE_VERSION && major - FIRST_MODULE_VERSION <= Release.feature() - 9;
        }
    }

    @Patch("java/lang/module/Configuration")
    static final class ConfigurationPatch {
        @Alias
        ConfigurationPatch(ModuleFinder finder, Map<String, Set<String>> reads) {}
    }

    @Patch("java/lang/module/ModuleFinder")
    interface FinderPatch {
        @Replace
        static ModuleFinder ofSystem() {
            return Image.INSTANCE;
        }
    }
}
