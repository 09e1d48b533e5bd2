//DEPS com.google.googlejavaformat:google-java-format:1.28.0

import com.google.googlejavaformat.java.Formatter;
import com.google.googlejavaformat.java.FormatterException;
import com.google.googlejavaformat.java.JavaFormatterOptions;
import cortado.annotation.Export;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Formats and compiles one source file in memory. */
public class Workbench {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager JDK_FILES = JAVAC.getStandardFileManager(null, null, null);
    private static final List<String> OPTIONS = List.of("-proc:none", "-Xlint:all");

    /** Receives a diagnostic. Its start and end are offsets in the source, or -1. */
    public interface Problems {
        void add(String kind, int line, int start, int end, String message);
    }

    /** Receives a class file. */
    public interface Classes {
        void add(String name, byte[] bytes);
    }

    @Export
    static String format(String source) throws FormatterException {
        JavaFormatterOptions style = JavaFormatterOptions.builder().style(JavaFormatterOptions.Style.AOSP).build();
        return new Formatter(style).formatSourceAndFixImports(source);
    }

    @Export
    static void compile(String source, Problems problems, Classes classes) {
        DiagnosticListener<JavaFileObject> listener = found -> problems.add(kindOf(found), (int) found.getLineNumber(),
                (int) found.getStartPosition(), (int) found.getEndPosition(), found.getMessage(null));
        Files files = new Files();
        JAVAC.getTask(null, files, listener, OPTIONS, null, List.of(new Source(source))).call();
        files.classes.forEach((name, bytes) -> classes.add(name, bytes.toByteArray()));
    }

    private static String kindOf(Diagnostic<?> diagnostic) {
        return switch (diagnostic.getKind()) {
            case ERROR -> "error";
            case WARNING, MANDATORY_WARNING -> "warning";
            default -> "note";
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String text) {
            super(URI.create("memory:/Main.java"), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }

        /** A public class may have any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    private static final class Files extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        Files() {
            super(JDK_FILES);
        }

        /** Only java.base is packed into the module, so javac must not look in the JDK's other modules. */
        @Override
        public Iterable<Set<Location>> listLocationsForModules(Location modules) throws IOException {
            boolean isJdk = modules == StandardLocation.SYSTEM_MODULES;
            return isJdk ? List.of(Set.of(getLocationForModule(modules, "java.base"))) : List.of();
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/Output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(name, absent -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
