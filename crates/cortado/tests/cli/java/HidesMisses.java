import cortado.annotation.Export;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;

/** Does all that it can to hide a miss: in {@code main}, on another thread if it has two arguments, or in an export. */
public class HidesMisses {
    @Export
    static String probe(String charset) {
        try {
            return Charset.forName(charset).name();
        } catch (Throwable hidden) {
            return "caught " + hidden.getClass().getName();
        } finally {
            System.out.print("finally ");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> System.out.print("handler "));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(" hook")));
        System.out.print("before ");
        Thread thread = new Thread(() -> System.out.print(probe(args[0])));
        if (args.length > 1) {
            thread.start();
            thread.join();
        } else {
            thread.run();
        }
    }
}
