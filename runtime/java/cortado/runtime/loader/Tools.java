package cortado.runtime.loader;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.management.PlatformManagedObject;
import java.util.List;
import javax.management.MBeanServer;
import javax.tools.JavaCompiler;

/** A module has none of the tools around a JVM, and refusing early keeps their code out. */
final class Tools {
    private Tools() {}

    /** Whether the class belongs to a tool, such as the compiler, that libraries look for by name. */
    static boolean include(String className) {
        return className.startsWith("com.sun.tools.");
    }

    @Patch("javax/tools/ToolProvider")
    static final class ProviderPatch {
        @Replace
        static JavaCompiler getSystemJavaCompiler() {
            return null;
        }
    }

    @Patch("java/lang/management/ManagementFactory")
    static final class ManagementPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static MBeanServer getPlatformMBeanServer() {
            throw noManagement();
        }

        @Replace
        static PlatformManagedObject getPlatformMXBean(Class<?> type) {
            throw noManagement();
        }

        @Replace
        static List<?> getPlatformMXBeans(Class<?> type) {
            throw noManagement();
        }
    }

    private static RuntimeException noManagement() {
        return Unsupported.feature("the beans that manage a JVM");
    }
}
