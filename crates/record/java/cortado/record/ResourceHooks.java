package cortado.record;

import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.spi.ToolProvider;

/** Notes the resources, bundles and service providers that the program asks for by name. */
public final class ResourceHooks {
    private static final Set<String> NAMES = ConcurrentHashMap.newKeySet();

    private ResourceHooks() {}

    @Before(type = "java/lang/ClassLoader", methods = {"getResource", "getResources"})
    public static void find(Object loader, String name) {
        if (name != null && Log.isListening()) {
            NAMES.add(name);
            Log.note("resource", name);
        }
    }

    /** A class of one of the JDK's modules does not ask its loader. */
    @Before(type = "java/lang/Class", methods = {"getResource", "getResourceAsStream"})
    public static void findBeside(Class<?> type, String name) {
        if (name != null && Log.isListening()) {
            String folder = type.getPackageName().replace('.', '/');
            findInModule(type.getModule(), name.startsWith("/") || folder.isEmpty() ? name : folder + "/" + name);
        }
    }

    @Before(type = "java/lang/Module", methods = "getResourceAsStream")
    public static void findInModule(Module module, String name) {
        if (name == null) {
            return;
        }
        String path = name.startsWith("/") ? name.substring(1) : name;
        if (module.isNamed()) {
            Log.note("module-resource", module.getName(), path);
        } else {
            find(null, path);
        }
    }

    @Before(type = "java/util/ResourceBundle", methods = "getBundleImpl")
    public static void findBundle(Module caller, Module module, String baseName, Locale locale) {
        if (locale != null && Log.isListening()) {
            String name = LocaleNames.of(locale);
            Log.note("bundle", baseName, name == null ? "und" : name);
        }
    }

    /** The class path's providers show as a resource and a constructor. */
    @Before(type = "java/util/ServiceLoader$ProviderImpl", methods = "get")
    public static void provide(Object provider) {
        Class<?> type = ((ServiceLoader.Provider<?>) provider).type();
        if (Log.isListening() && Callers.isJdk(type)) {
            Log.note("provider", type.getName());
        }
    }

    /** The JDK makes every tool to ask for its name, while a module links only the one that is wanted. */
    @Before(type = "java/util/spi/ToolProvider", methods = "findFirst")
    public static void findTool(String name) {
        if (!Log.isListening()) {
            return;
        }
        String className = null;
        Log.pause();
        try {
            for (ToolProvider tool : ServiceLoader.load(ModuleLayer.boot(), ToolProvider.class)) {
                if (tool.name().equals(name)) {
                    className = tool.getClass().getName();
                    break;
                }
            }
        } finally {
            Log.resume();
        }
        Log.note("provider", className);
    }

    /** Whether the program has asked for a folder above this path. */
    static boolean isInKnownFolder(String path) {
        for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
            if (NAMES.contains(path.substring(0, end)) || NAMES.contains(path.substring(0, end + 1))) {
                return true;
            }
        }
        return false;
    }
}
