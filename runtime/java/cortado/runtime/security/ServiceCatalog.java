package cortado.runtime.security;

import cortado.runtime.Table;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.RunTimeOnly;
import java.security.Provider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists all services of the JDK's providers, linked or not. A provider's list is one text, whose names are no literals
 * and so link nothing. It is in a module only if the program can ask for the list.
 */
final class ServiceCatalog {
    private static final String ALIAS = "Alg.Alias.";

    /** By the provider's name: the keys and values of its properties, a line for each. */
    private static final Table<String, String> PROPERTIES = new Table<>();

    private ServiceCatalog() {}

    /** Keys and values in turn. The attributes of a service come just before it. */
    @RunTimeOnly
    static String[] propertiesOf(StandardProvider provider) {
        return PROPERTIES.get(provider.getName()).split("\n");
    }

    static Set<Provider.Service> servicesOf(StandardProvider provider) {
        String[] properties = propertiesOf(provider);
        Set<Provider.Service> services = new LinkedHashSet<>();
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < properties.length; i += 2) {
            String key = properties[i];
            if (key.indexOf(' ') >= 0) {
                attributes.put(key.substring(key.indexOf(' ') + 1), properties[i + 1]);
            } else if (!key.startsWith(ALIAS)) {
                String type = key.substring(0, key.indexOf('.'));
                String algorithm = key.substring(type.length() + 1);
                Provider.Service linked = Algorithms.OfAllKinds.LINKED.findLinked(type, algorithm);
                services.add(linked != null && linked.getProvider() == provider
                        ? linked
                        : new Unlinked(provider, type, algorithm, properties[i + 1], attributes));
                attributes = new HashMap<>();
            }
        }
        return Collections.unmodifiableSet(services);
    }

    @ForEachConstant("PROPERTIES")
    static void link(StandardProvider provider) {
        List<String> lines = new ArrayList<>();
        for (Provider.Service service : provider.declared) {
            String key = service.getType() + "." + service.getAlgorithm();
            Map<String, String> attributes = LinkedService.attributesOf(service);
            attributes.forEach((name, value) -> Collections.addAll(lines, key + " " + name, value));
            Collections.addAll(lines, key, service.getClassName());
            for (String alias : ((Algorithms.ServicePatch) (Object) service).aliases) {
                Collections.addAll(lines, ALIAS + service.getType() + "." + alias, service.getAlgorithm());
            }
        }
        PROPERTIES.add(provider.getName(), String.join("\n", lines));
    }

    private static final class Unlinked extends Provider.Service {
        Unlinked(Provider provider, String type, String algorithm, String className, Map<String, String> attributes) {
            super(provider, type, algorithm, className, null, attributes);
        }

        @Override
        public Object newInstance(Object parameter) {
            throw Algorithms.notLinked(getAlgorithm());
        }

        @Override
        public boolean supportsParameter(Object key) {
            return true;
        }
    }
}
