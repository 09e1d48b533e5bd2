package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.NotLinked;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithCaller;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;

/**
 * Links javac when the user's own code asks for the system's compiler. Libraries ask for features that few programs
 * use, so unless a flag or a recording calls for javac they get this stand-in, and using it is a miss.
 */
final class SystemCompiler implements JavaCompiler {
    private static final String JAVAC = "com.sun.tools.javac.api.JavacTool";

    @Cache
    private static boolean isRequested;

    private SystemCompiler() {}

    /** The second text is that of {@code --jdk-classes java.base}, which javac needs for nearly all its work. */
    @ForEachConstant(value = "isRequested", skipsJdk = true, containing = {JAVAC, "jrt:"})
    static void request(String literal) {
        if (literal.equals(JAVAC) || literal.equals("jrt:/java.base/**")) {
            isRequested = true;
        }
    }

    /** Null if the JDK has no compiler. */
    @Fold
    private static ClassAction factory() {
        Class<?> type = Classes.find(JAVAC);
        return type == null ? null : BuildTimeObjects.factory(type);
    }

    @Fold
    private static boolean isInstalled() {
        return factory() != null;
    }

    @Fold
    @BuildTime("isUserClass")
    private static boolean isUserClass(Class<?> type) {
        return false;
    }

    /** An initialiser that ran at build time would keep the stand-in, even if the request came later. */
    @RunTimeOnly
    private static JavaCompiler forLibrary() {
        return isRequested ? (JavaCompiler) factory().run() : new SystemCompiler();
    }

    private static LinkageError miss() {
        return NotLinked.error("the JDK's compiler was not linked; build with --jdk-classes java.base");
    }

    @Override
    public String name() {
        return "javac";
    }

    @Override
    public CompilationTask getTask(Writer log, JavaFileManager files,
            DiagnosticListener<? super JavaFileObject> listener, Iterable<String> options, Iterable<String> classes,
            Iterable<? extends JavaFileObject> units) {
        throw miss();
    }

    @Override
    public StandardJavaFileManager getStandardFileManager(
            DiagnosticListener<? super JavaFileObject> listener, Locale locale, Charset charset) {
        throw miss();
    }

    @Override
    public int run(InputStream in, OutputStream out, OutputStream errors, String... arguments) {
        throw miss();
    }

    @Override
    public Set<SourceVersion> getSourceVersions() {
        throw miss();
    }

    @Override
    public int isSupportedOption(String option) {
        throw miss();
    }

    @Patch("javax/tools/ToolProvider")
    static final class ProviderPatch {
        @Replace
        @WithCaller
        static JavaCompiler getSystemJavaCompiler() {
            return getSystemJavaCompiler(Object.class);
        }

        @Inline
        static JavaCompiler getSystemJavaCompiler(Class<?> caller) {
            if (!isInstalled()) {
                return null;
            }
            return isUserClass(caller) ? (JavaCompiler) factory().run() : forLibrary();
        }
    }
}
