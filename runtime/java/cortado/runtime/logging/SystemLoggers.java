package cortado.runtime.logging;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Services;
import java.util.Iterator;
import java.util.ResourceBundle;

/** {@code System.Logger}, without the JDK's machinery for logging while it starts. */
final class SystemLoggers {
    /** Whether the program has started {@code java.util.logging}. */
    static boolean isLoggingInUse;

    private SystemLoggers() {}

    private static final class Finder {
        static final System.LoggerFinder INSTANCE = find();

        private static System.LoggerFinder find() {
            Iterator<System.LoggerFinder> provided = Services.ofClassPath(System.LoggerFinder.class).iterator();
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
            return isJdk(module) ? new JdkLogger(name, module) : Finder.INSTANCE.getLogger(name, module);
        }

        @Replace
        static System.Logger getLazyLogger(String name, Module module) {
            return new JdkLogger(name, module);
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

    /**
     * Where the JDK's own classes log, so that they do not link {@code java.util.logging} into a program. Until the
     * program sets up logging, this does what the default configuration would: it prints from {@code INFO} up.
     */
    private static final class JdkLogger implements System.Logger {
        private final String name;
        private final Module module;
        private System.Logger delegate;

        JdkLogger(String name, Module module) {
            this.name = name;
            this.module = module;
        }

        @Inline
        private static boolean delegates() {
            return isLoggingInUse || Services.areDeclared(System.LoggerFinder.class);
        }

        @RunTimeOnly
        private System.Logger delegate() {
            return delegate = delegate != null ? delegate : Finder.INSTANCE.getLogger(name, module);
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isLoggable(Level level) {
            return delegates()
                    ? delegate().isLoggable(level)
                    : level.getSeverity() >= Level.INFO.getSeverity() && level != Level.OFF;
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
            if (delegates()) {
                delegate().log(level, bundle, message, thrown);
            } else if (isLoggable(level)) {
                System.err.println(level.getName() + ": " + message + (thrown == null ? "" : ": " + thrown));
            }
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
            if (delegates()) {
                delegate().log(level, bundle, format, parameters);
            } else if (isLoggable(level)) {
                for (int i = 0; parameters != null && i < parameters.length; i++) {
                    format = format.replace("{" + i + "}", String.valueOf(parameters[i]));
                }
                log(level, bundle, format, (Throwable) null);
            }
        }
    }
}
