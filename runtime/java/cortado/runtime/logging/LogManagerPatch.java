package cortado.runtime.logging;

import cortado.runtime.lang.ShutdownHooks;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.traces.Traces;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.logging.LogManager;

/** Configures {@code java.util.logging} without reflection, and without files unless the program names one. */
@Patch("java/util/logging/LogManager")
final class LogManagerPatch {
    static final String CONFIGURATION_CLASS = "java.util.logging.config.class";
    static final String CONFIGURATION_FILE = "java.util.logging.config.file";

    @Redirect("java/lang/ClassLoader")
    static Class<?> loadClass(ClassLoader loader, String name) throws ClassNotFoundException {
        return Components.find(name);
    }

    @Redirect("java/lang/Class")
    static Object newInstance(Class<?> type) throws InstantiationException {
        return Components.create(type);
    }

    /** Watching for signals here would give threads to every program that logs: see {@link HandlerPatches}. */
    @Redirect("java/lang/Runtime")
    static void addShutdownHook(Runtime runtime, Thread hook) {
        ShutdownHooks.add(hook);
    }

    @Replace
    void readConfiguration() throws IOException {
        SystemLoggers.isLoggingInUse = true;
        String configurator = SystemProperties.currentOr(CONFIGURATION_CLASS, null);
        if (configurator != null) {
            CustomConfiguration.require();
            try {
                Components.create(Components.find(configurator));
                return;
            } catch (ReflectiveOperationException e) {
                System.err.println("Logging configuration class \"" + configurator + "\" failed\n" + e);
            }
        }
        try (InputStream configuration = openConfiguration()) {
            if (((Object) this).getClass() == LogManager.class) {
                read(configuration);
            } else {
                readConfiguration(configuration);
            }
        }
    }

    @Replace
    void readConfiguration(InputStream configuration) throws IOException {
        CustomConfiguration.link();
        read(configuration);
    }

    @Original("readConfiguration")
    private native void read(InputStream configuration) throws IOException;

    @Replace
    void updateConfiguration(Function<?, ?> mapper) throws IOException {
        try (InputStream configuration = openConfiguration()) {
            updateConfiguration(configuration, mapper);
        }
    }

    @Replace
    void updateConfiguration(InputStream configuration, Function<?, ?> mapper) throws IOException {
        CustomConfiguration.link();
        update(configuration, mapper);
    }

    @Original("updateConfiguration")
    private native void update(InputStream configuration, Function<?, ?> mapper) throws IOException;

    private static InputStream openConfiguration() throws IOException {
        String file = SystemProperties.currentOr(CONFIGURATION_FILE, null);
        if (file == null) {
            return new ByteArrayInputStream(Components.standardConfiguration());
        }
        CustomConfiguration.require();
        return new FileInputStream(file);
    }

    /** The JDK's configuration names the formatters that its handlers have by default, and these need no lookup. */
    @Replace
    java.util.logging.Formatter getFormatterProperty(String key, java.util.logging.Formatter fallback) {
        boolean isSame = fallback != null && fallback.getClass().getName().equals(getProperty(key));
        return isSame ? fallback : createFormatter(key, fallback);
    }

    @Original("getFormatterProperty")
    native java.util.logging.Formatter createFormatter(String key, java.util.logging.Formatter fallback);

    @Alias
    native String getProperty(String key);

    @Alias
    native String getStringProperty(String key, String fallback);

    /** Until JDK 24 an anonymous class makes the manager. */
    @Patch("java/util/logging/LogManager$1")
    @Jdk(until = 23)
    static final class CreationPatch {
        @Redirect("java/lang/ClassLoader")
        static Class<?> loadClass(ClassLoader loader, String name) throws ClassNotFoundException {
            return Components.find(name);
        }

        @Redirect("java/lang/Class")
        static Object newInstance(Class<?> type) throws InstantiationException {
            return Components.create(type);
        }
    }

    @Patch("java/util/logging/MemoryHandler")
    static final class MemoryHandlerPatch {
        @Redirect("java/lang/ClassLoader")
        static Class<?> loadClass(ClassLoader loader, String name) throws ClassNotFoundException {
            return Components.find(name);
        }

        @Redirect("java/lang/Class")
        static Object newInstance(Class<?> type) throws InstantiationException {
            return Components.create(type);
        }
    }

    @Patch("java/util/logging/Level$KnownLevel")
    static final class KnownLevelPatch {
        /** This keeps a level for as long as its class loader, for which a built-in loader has no map. */
        @Replace
        private static void registerWithClassLoader(java.util.logging.Level level) {}
    }

    @Patch("java/util/logging/LogRecord")
    static final class LogRecordPatch {
        @Alias
        private boolean needToInferCaller;
        @Alias
        private String sourceClassName;
        @Alias
        private String sourceMethodName;

        /** The source is the first frame after the logger's own. */
        @Replace
        private void inferCaller() {
            needToInferCaller = false;
            boolean hasMetLogger = false;
            for (StackTraceElement frame : Traces.ofCallers().elements()) {
                String name = frame.getClassName();
                if (hasMetLogger && !name.startsWith("java.util.logging.") && !name.startsWith("sun.util.logging.")
                        && !name.equals("java.lang.System$Logger")) {
                    sourceClassName = name;
                    sourceMethodName = frame.getMethodName();
                    return;
                }
                hasMetLogger |= name.equals("java.util.logging.Logger");
            }
        }
    }
}
