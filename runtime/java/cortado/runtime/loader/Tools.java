package cortado.runtime.loader;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import javax.tools.JavaCompiler;

/** A module has none of the tools around a JVM, and refusing early keeps their code out. */
final class Tools {
    private Tools() {}

    /** Whether the class belongs to a tool, such as the compiler, that libraries look for by name. */
    static boolean include(String className) {
        return className.startsWith("com.sun.tools.");
    }

    /** Whether tools are the JDK's only providers of this service. */
    static boolean serve(Class<?> service) {
        return service.getName().equals("java.util.spi.ToolProvider") || service.getName().startsWith("javax.tools.");
    }

    @Patch("javax/tools/ToolProvider")
    static final class ProviderPatch {
        @Replace
        static JavaCompiler getSystemJavaCompiler() {
            return null;
        }
    }
}
