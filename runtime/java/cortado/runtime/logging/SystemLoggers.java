package cortado.runtime.logging;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.Iterator;
import java.util.ResourceBundle;
import java.util.ServiceLoader;

/** {@code System.Logger}, without the JDK's machinery for logging while it starts. */
final class SystemLoggers {
    private SystemLoggers() {}

    private static final class Finder {
        static final System.LoggerFinder INSTANCE = find();

        private static System.LoggerFinder find() {
            Iterator<System.LoggerFinder> provided = ServiceLoader.load(System.LoggerFinder.class).iterator();
            return provided.hasNext() ? provided.next() : (System.LoggerFinder) (Object) new StandardFinder();
        }
    }

    @Patch("sun/util/logging/internal/LoggingProviderImpl")
    static final class StandardFinder {
        @Alias
        StandardFinder() {}
    }

    @Patch("java/lang/System$LoggerFinder")
    static final class FinderPatch {
        @Replace
        static System.LoggerFinder accessProvider() {
            return Finder.INSTANCE;
        }
    }

    @Patch("jdk/internal/logger/LazyLoggers")
    static final class LazyLoggersPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        @Inline
        static System.Logger getLogger(String name, Module module) {
            return isJdk(module) ? new Warnings(name) : Finder.INSTANCE.getLogger(name, module);
        }

        @Replace
        static System.Logger getLazyLogger(String name, Module module) {
            return new Warnings(name);
        }

        @Fold
        private static boolean isJdk(Module module) {
            return module.isNamed();
        }
    }

    @Patch("jdk/internal/logger/BootstrapLogger")
    static final class BootstrapLoggerPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static void redirectTemporaryLoggers() {}
    }

    /** Where the JDK's own classes log, so that they do not link {@code java.util.logging} into a program. */
    private static final class Warnings implements System.Logger {
        private final String name;

        Warnings(String name) {
            this.name = name;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isLoggable(Level level) {
            return level.getSeverity() >= Level.INFO.getSeverity() && level != Level.OFF;
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
            if (isLoggable(level)) {
                System.err.println(level.getName() + ": " + message + (thrown == null ? "" : ": " + thrown));
            }
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
            for (int i = 0; parameters != null && i < parameters.length && isLoggable(level); i++) {
                format = format.replace("{" + i + "}", String.valueOf(parameters[i]));
            }
            log(level, bundle, format, (Throwable) null);
        }
    }
}
