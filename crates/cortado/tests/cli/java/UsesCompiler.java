import java.io.PrintWriter;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Reaches javac as a library does, for a feature that its user may never call. */
public class UsesCompiler {
    public static class Library {
        static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

        static int runByReflection(String... arguments) throws ReflectiveOperationException {
            Class<?> main = Class.forName("com.sun.tools.javac.Main");
            return (int) main.getMethod("compile", String[].class, PrintWriter.class)
                    .invoke(null, arguments, new PrintWriter(System.out, true));
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Library.COMPILER.name());
        if (args.length > 0) {
            System.out.println(args[0].equals("reflect")
                    ? Library.runByReflection("--version")
                    : Library.COMPILER.run(null, System.out, System.out, args));
        }
    }
}
