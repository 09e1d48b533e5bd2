package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.lang.module.ModuleDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.spi.ToolProvider;

/** Finds the JDK's tools by name. Each is large, so only a literal with its name links one. */
final class Tools {
    private static final Table<String, ClassAction> LINKED = new Table<>();

    private Tools() {}

    private static final class Installed {
        /** By the tool's name, that of its provider's class. */
        static final Map<String, String> CLASS_NAMES = new HashMap<>();

        static {
            for (ModuleDescriptor module : SystemModules.mentioning(ToolProvider.class)) {
                for (ModuleDescriptor.Provides provided : module.provides()) {
                    if (provided.service().equals(ToolProvider.class.getName())) {
                        provided.providers().forEach(Installed::add);
                    }
                }
            }
        }

        private static void add(String className) {
            CLASS_NAMES.put(((ToolProvider) Classes.instantiate(className)).name(), className);
        }
    }

    /** Null if the JDK has no such tool. */
    @Fold
    private static ClassAction factoryOf(String tool) {
        if (Stage.isBuildTime()) {
            String className = Installed.CLASS_NAMES.get(tool);
            return className == null ? null : BuildTimeObjects.factory(Classes.find(className));
        }
        ClassAction factory = LINKED.get(tool);
        if (factory == null && Installed.CLASS_NAMES.containsKey(tool)) {
            throw NotLinked.error("the JDK's tool " + tool, tool);
        }
        return factory;
    }

    /** A literal may name the tool or its provider. */
    @ForEachConstant(value = "LINKED", skipsJdk = true)
    static void link(String literal) {
        Installed.CLASS_NAMES.forEach((tool, className) -> {
            if (literal.equals(tool) || literal.equals(className)) {
                LINKED.add(tool, factoryOf(tool));
            }
        });
    }

    private static Optional<ToolProvider> findOnClassPath(String tool) {
        for (ToolProvider provider : Services.ofClassPath(ToolProvider.class)) {
            if (provider.name().equals(tool)) {
                return Optional.of(provider);
            }
        }
        return Optional.empty();
    }

    /** Whether a service is one that the tools have among themselves, such as javac's for {@code --release}. */
    static boolean use(Class<?> service) {
        return service.getName().startsWith("com.sun.tools.") || service.getName().startsWith("com.sun.source.");
    }

    /**
     * Libraries look for the main class of a tool by name, for features that few programs use. So at build time this
     * refuses to find one, which leaves the lookup for run time and links none of the tool's code.
     */
    static void deferIfMainClass(String className) {
        if (className.startsWith("com.sun.tools.") && className.endsWith(".Main")) {
            stopInterpreter();
        }
    }

    @RunTimeOnly
    private static void stopInterpreter() {}

    @Patch("java/util/spi/ToolProvider")
    interface ProviderPatch {
        /** The JDK's own makes every tool, to ask for its name. */
        @Replace
        @Inline
        static Optional<ToolProvider> findFirst(String tool) {
            ClassAction factory = factoryOf(Objects.requireNonNull(tool));
            return factory != null ? Optional.of((ToolProvider) factory.run()) : findOnClassPath(tool);
        }
    }
}
