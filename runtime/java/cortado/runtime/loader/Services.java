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
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.StringTokenizer;

/** The providers that the class path declares in {@code META-INF/services}, for each class that the program holds. */
public final class Services {
    private static final Table<String, DeclaredProvider[]> LINKED = new Table<>();

    /** By service and provider. Only a program with a class loader of its own reads this table. */
    private static final Table<String, DeclaredProvider> BY_NAME = new Table<>();

    private Services() {}

    /** Whether the class path has providers of a service. What this guards is linked only if it has. */
    @Fold
    public static boolean areDeclared(Class<?> service) {
        return read(service) != null;
    }

    /** The providers of the class path alone, for the runtime, which has its own way to the JDK's. */
    public static <S> Iterable<S> ofClassPath(Class<S> service) {
        return () -> new Iterator<>() {
            private final Iterator<DeclaredProvider> providers = declared(service).iterator();

            @Override
            public boolean hasNext() {
                return providers.hasNext();
            }

            @Override
            public S next() {
                return service.cast(providers.next().checked().get());
            }
        };
    }

    private static List<DeclaredProvider> declared(Class<?> service) {
        DeclaredProvider[] providers = Stage.isBuildTime() ? read(service) : LINKED.get(service.getName());
        return providers == null ? Collections.emptyList() : Arrays.asList(providers);
    }

    /** A loader of the program's own may hide files of the class path, and add others. */
    private static List<DeclaredProvider> declaredBy(ClassLoaderPatch loader, Class<?> service) {
        Set<String> names = new LinkedHashSet<>();
        try {
            for (URL file : Collections.list(loader.getResources(pathOf(service)))) {
                try (InputStream in = file.openStream()) {
                    addNames(in.readAllBytes(), names);
                }
            }
        } catch (IOException failure) {
            throw new ServiceConfigurationError(service.getName() + ": Error reading configuration file", failure);
        }
        List<DeclaredProvider> providers = new ArrayList<>();
        for (String name : names) {
            DeclaredProvider linked = Stage.isBuildTime() ? null : BY_NAME.get(keyOf(service, name));
            providers.add(linked != null ? linked : DeclaredProvider.load(service, name, loader));
        }
        return providers;
    }

    /** Checks each provider only when it is reached, so that a broken one does not hide the rest. */
    private static final class Lookup implements Iterator<Object> {
        private final Iterator<DeclaredProvider> providers;

        Lookup(Class<?> service, ClassLoaderPatch loader) {
            List<DeclaredProvider> all = new ArrayList<>(JdkServices.providersOf(service));
            if (ClassLoaderPatch.hasSubclasses && loader != null && !(loader instanceof BuiltInLoader)) {
                all.addAll(declaredBy(loader, service));
            } else if (loader != BuiltInLoader.PLATFORM) {
                all.addAll(declared(service));
            }
            providers = all.iterator();
        }

        @Override
        public boolean hasNext() {
            return providers.hasNext();
        }

        @Override
        public Object next() {
            return providers.next().checked();
        }
    }

    @ForEachConstant("LINKED")
    static void link(Class<?> service) {
        LINKED.add(service.getName(), read(service));
    }

    /** Links the files too. Other programs do without them, as a linked file opens its classes to reflection. */
    @ForEachConstant("BY_NAME")
    static void linkForOwnLoaders(Class<?> service) {
        DeclaredProvider[] providers = read(service);
        if (providers != null) {
            for (DeclaredProvider provider : providers) {
                BY_NAME.add(keyOf(service, provider.name), provider);
            }
            Resources.linkExactly(pathOf(service));
        }
    }

    private static String keyOf(Class<?> service, String provider) {
        return service.getName().concat("/").concat(provider);
    }

    /** Null if there are none. */
    private static DeclaredProvider[] read(Class<?> service) {
        if (Resources.placesOf(pathOf(service)).length == 0) {
            return null;
        }
        Set<String> names = new LinkedHashSet<>();
        for (Resource file : Resources.findAll(pathOf(service))) {
            addNames(file.contents(), names);
        }
        List<DeclaredProvider> providers = new ArrayList<>();
        for (String name : names) {
            Class<?> type = Classes.find(name);
            ClassAction factory = type == null ? null : BuildTimeObjects.factory(type);
            providers.add(new DeclaredProvider(service, name, type, factory));
        }
        return providers.toArray(new DeclaredProvider[0]);
    }

    private static String pathOf(Class<?> service) {
        return "META-INF/services/".concat(service.getName());
    }

    private static void addNames(byte[] file, Set<String> names) {
        StringTokenizer lines = new StringTokenizer(new String(file, StandardCharsets.UTF_8), "\r\n");
        while (lines.hasMoreTokens()) {
            String line = lines.nextToken();
            int comment = line.indexOf('#');
            String name = (comment < 0 ? line : line.substring(0, comment)).trim();
            if (!name.isEmpty()) {
                names.add(name);
            }
        }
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
            Object context = ClassLoaderPatch.hasSubclasses
                    ? Thread.currentThread().getContextClassLoader()
                    : BuiltInLoader.APPLICATION;
            return load(service, (ClassLoaderPatch) context);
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
            return new Lookup(service, loader);
        }
    }
}
