package cortado.runtime.logging;

import cortado.runtime.Advice;
import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Table;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.loader.Classes;
import cortado.runtime.loader.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.StringTokenizer;
import java.util.logging.ConsoleHandler;
import java.util.logging.Filter;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.StreamHandler;

/** Makes the handlers, formatters, filters and other objects that a logging configuration names. */
final class Components {
    private static final Table<String, ClassAction> FACTORIES = new Table<>();
    private static final Table<String, Class<?>> CLASSES = new Table<>();

    private Components() {}

    static Class<?> find(String name) throws ClassNotFoundException {
        linkDefaults();
        Class<?> type = CLASSES.get(name);
        if (type == null) {
            CustomConfiguration.require();
            if (Classes.mayExist(name)) {
                // A line of configuration links a class of any kind, and the pattern the components beside it.
                Advice advice = new Advice().link("config=".concat(name)).reflectPackageOf(name);
                throw advice.after("the class " + name + " exists but was not linked for logging");
            }
            throw new ClassNotFoundException(name);
        }
        return type;
    }

    static Object create(Class<?> type) throws InstantiationException {
        ClassAction factory = FACTORIES.get(type.getName());
        if (factory == null) {
            throw new InstantiationException(type.getName());
        }
        return factory.run();
    }

    /** The JDK's own configuration, less its comments. */
    @Fold
    static byte[] standardConfiguration() throws IOException {
        byte[] file = Resources.openJdkFile("conf/logging.properties").readAllBytes();
        StringBuilder settings = new StringBuilder();
        for (String line : new String(file, StandardCharsets.ISO_8859_1).split("\n")) {
            settings.append(line.isBlank() || line.startsWith("#") ? "" : line + "\n");
        }
        return settings.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    @Fold
    private static void linkDefaults() {
        link(ConsoleHandler.class);
        String configurator = SystemProperties.initial(LogManagerPatch.CONFIGURATION_CLASS);
        if (configurator != null) {
            link(Classes.find(configurator));
        }
    }

    /** The superclasses of {@code ConsoleHandler} are always there. Their instances would bring in threads. */
    @ForEachConstant("CLASSES")
    static void linkMentioned(Class<?> type) {
        if (type != Handler.class && type != StreamHandler.class) {
            linkIfComponent(type);
        }
    }

    private static void linkIfComponent(Class<?> type) {
        if (type != null && (Handler.class.isAssignableFrom(type) || Filter.class.isAssignableFrom(type)
                || java.util.logging.Formatter.class.isAssignableFrom(type)
                || LogManager.class.isAssignableFrom(type))) {
            link(type);
        }
    }

    /** A literal may be a name, some lines of a configuration, or the path of a resource that holds one. */
    @ForEachConstant("CLASSES")
    static void linkNamed(String literal) {
        if (literal.endsWith(".properties")) {
            for (String path : Resources.pathsEndingIn(literal)) {
                linkValues(new String(Resources.find(path), StandardCharsets.ISO_8859_1));
            }
        } else if (literal.indexOf('=') > 0) {
            linkValues(literal);
        } else {
            linkIfComponent(Classes.find(literal));
        }
    }

    private static void linkValues(String configuration) {
        for (StringTokenizer lines = new StringTokenizer(configuration, "\r\n"); lines.hasMoreTokens(); ) {
            StringTokenizer words = new StringTokenizer(lines.nextToken(), " \t=:,");
            String key = words.hasMoreTokens() ? words.nextToken() : "#";
            boolean namesClasses = key.equals("config") || key.endsWith("handlers") || key.endsWith(".formatter")
                    || key.endsWith(".filter") || key.endsWith(".target");
            while (namesClasses && !key.startsWith("#") && words.hasMoreTokens()) {
                link(Classes.find(words.nextToken()));
            }
        }
    }

    private static void link(Class<?> type) {
        if (type != null) {
            CLASSES.add(type.getName(), type);
            FACTORIES.add(type.getName(), BuildTimeObjects.factory(type));
        }
    }
}
