package cortado.runtime.loader;

import cortado.runtime.Advice;
import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.ForEachConstant;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The providers in the JDK's modules. All are listed, but they are large, so only a literal links the code of one. */
final class JdkServices {
    private static final Table<String, List<DeclaredProvider>> LISTED = new Table<>();
    private static final Table<String, ClassAction> FACTORIES = new Table<>();

    private JdkServices() {}

    static List<DeclaredProvider> providersOf(Class<?> service) {
        List<DeclaredProvider> providers = Stage.isBuildTime() ? read(service) : LISTED.get(service.getName());
        return providers == null ? Collections.emptyList() : providers;
    }

    @ForEachConstant("LISTED")
    static void list(Class<?> service) {
        LISTED.add(service.getName(), read(service));
    }

    /** A tool that asks for one of its own services is about to use the provider. */
    @ForEachConstant("FACTORIES")
    static void linkPartsOfTool(Class<?> service) {
        if (Tools.use(service) && Stage.guesses()) {
            providersOf(service).forEach(provider -> link(provider.name));
        }
    }

    @ForEachConstant(value = "FACTORIES", skipsJdk = true, containing = ".")
    static void link(String literal) {
        Class<?> type = Classes.find(literal);
        if (type == null || ClassPatch.of(type).isApplication()) {
            return;
        }
        for (ModuleDescriptor.Provides provided : type.getModule().getDescriptor().provides()) {
            if (provided.providers().contains(literal)) {
                FACTORIES.add(literal, BuildTimeObjects.factory(type));
            }
        }
    }

    /** Null if there are none. */
    private static List<DeclaredProvider> read(Class<?> service) {
        if (!isPublicService(service)) {
            return null;
        }
        List<DeclaredProvider> providers = new ArrayList<>();
        for (ModuleDescriptor module : SystemModules.mentioning(service)) {
            for (ModuleDescriptor.Provides provided : module.provides()) {
                if (provided.service().equals(service.getName())) {
                    provided.providers().forEach(name -> providers.add(new Listed(service, name)));
                }
            }
        }
        return providers.isEmpty() ? null : providers;
    }

    /** The runtime replaces the users of the JDK's internal services. */
    private static boolean isPublicService(Class<?> type) {
        if (!Modifier.isAbstract(type.getModifiers()) || !type.getName().startsWith("java") && !Tools.use(type)) {
            return false;
        }
        ModuleDescriptor module = type.getModule().getDescriptor();
        return module != null && module.uses().contains(type.getName());
    }

    private static final class Listed extends DeclaredProvider {
        Listed(Class<?> service, String name) {
            super(service, name, Classes.find(name), null);
        }

        @Override
        boolean hasConstructor() {
            return true;
        }

        @Override
        public Object get() {
            ClassAction factory = Stage.isBuildTime() ? BuildTimeObjects.factory(type()) : FACTORIES.get(name);
            if (factory == null) {
                Advice advice = new Advice();
                for (DeclaredProvider provider : providersOf(service)) {
                    advice.link(provider.name);
                }
                throw advice.after("the JDK's service provider " + name + " exists but was not linked");
            }
            return instantiate(factory);
        }
    }
}
