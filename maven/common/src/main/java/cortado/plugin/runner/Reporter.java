package cortado.plugin.runner;

import java.io.PrintStream;

/** Tells the plugin of results. */
public final class Reporter {
    /** A test may replace {@code System.out}. */
    private final PrintStream out = System.out;

    void report(Result result) {
        out.println(result.toLine());
    }

    /** Ends the program, though a test may have left threads running. */
    public void finish() {
        out.println(Result.END);
        System.exit(0);
    }
}
