package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The providers that the class path declares in {@code META-INF/services}, for each class that the program holds. */
public final class Services {
    private static final Table<String, Declared[]> LINKED = new Table<>();

    private Services() {}

    /** Whether the class path has providers of a service. What this guards is linked only if it has. */
    @Fold
    public static boolean areDeclared(Class<?> service) {
        return read(service) != null;
    }

    /** A provider. Its class or its factory is null if the class path lacks what the declaration needs. */
    private static final class Declared implements ServiceLoader.Provider<Object> {
        private final Class<?> service;
        private final String name;
        private final Class<?> type;
        private final ClassAction factory;

        Declared(Class<?> service, String name) {
            this.service = service;
            this.name = name;
            type = Classes.find(name);
            factory = type == null ? null : BuildTimeObjects.factory(type);
        }

        Declared checked() {
            if (type == null) {
                throw failure("Provider " + name + " not found", null);
            }
            if (!service.isAssignableFrom(type)) {
                throw failure(name + " not a subtype", null);
            }
            if (factory == null) {
                throw failure(name + " Unable to get public no-arg constructor", null);
            }
            return this;
        }

        @Override
        public Class<?> type() {
            return type;
        }

        @Override
        public Object get() {
            try {
                return factory.run();
            } catch (Throwable thrown) {
                throw failure("Provider " + name + " could not be instantiated", thrown);
            }
        }

        private ServiceConfigurationError failure(String problem, Throwable cause) {
            return new ServiceConfigurationError(service.getName() + ": " + problem, cause);
        }
    }

    private static final class Lookup implements Iterator<Object> {
        private final Declared[] providers;
        private int next;

        Lookup(Class<?> service, boolean seesApplication) {
            providers = !seesApplication ? null : Stage.isBuildTime() ? read(service) : LINKED.get(service.getName());
        }

        @Override
        public boolean hasNext() {
            return providers != null && next < providers.length;
        }

        @Override
        public Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return providers[next++].checked();
        }
    }

    @ForEachConstant("LINKED")
    static void link(Class<?> service) {
        LINKED.add(service.getName(), read(service));
    }

    /** Null if there are none. */
    private static Declared[] read(Class<?> service) {
        Resource[] files = Resources.findAll("META-INF/services/" + service.getName());
        if (files.length == 0) {
            return null;
        }
        Map<String, Declared> providers = new LinkedHashMap<>();
        for (Resource file : files) {
            for (String line : new String(file.contents, StandardCharsets.UTF_8).replace('\r', '\n').split("\n")) {
                int comment = line.indexOf('#');
                String name = (comment < 0 ? line : line.substring(0, comment)).trim();
                if (!name.isEmpty()) {
                    providers.putIfAbsent(name, new Declared(service, name));
                }
            }
        }
        return providers.values().toArray(new Declared[0]);
    }

    @Patch("java/util/ServiceLoader")
    static final class ServiceLoaderPatch {
        @Alias
        private Class<?> service;

        @Alias
        private ClassLoaderPatch loader;

        @Alias
        private List<Object> instantiatedProviders;

        @Alias
        private List<Object> loadedProviders;

        @Replace
        private ServiceLoaderPatch(Class<?> caller, Class<?> service, ClassLoaderPatch loader) {
            this.service = Objects.requireNonNull(service);
            this.loader = loader;
            instantiatedProviders = new ArrayList<>();
            loadedProviders = new ArrayList<>();
        }

        @Replace
        static ServiceLoaderPatch load(Class<?> service) {
            return load(service, BuiltInLoader.APPLICATION);
        }

        @Replace
        static ServiceLoaderPatch load(Class<?> service, ClassLoaderPatch loader) {
            return new ServiceLoaderPatch(null, service, loader);
        }

        @Replace
        static ServiceLoaderPatch loadInstalled(Class<?> service) {
            return load(service, BuiltInLoader.PLATFORM);
        }

        @Replace
        private Iterator<Object> newLookupIterator() {
            return new Lookup(service, loader != BuiltInLoader.PLATFORM);
        }
    }
}
