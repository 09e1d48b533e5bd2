package cortado.plugin.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLDecoder;
import java.net.URLEncoder;

/**
 * How one test ended. It travels from the module to the plugin as a line of the standard output.
 *
 * @param problem the exception, or the reason for skipping; empty if there is none
 */
public record Result(Status status, String className, String name, long millis, String problem, String trace) {
    /** Begins a result, even in a line that a test has left unfinished. */
    public static final String MARK = "\u0001cortado-result ";
    /** The line after the last result. A run without it was cut short. */
    public static final String END = "\u0001cortado-end";

    /** A test fails by an assertion, and is in error by any other exception. */
    public enum Status { PASSED, FAILED, ERROR, SKIPPED }

    static Result passed(String className, String name, long millis) {
        return new Result(Status.PASSED, className, name, millis, "", "");
    }

    static Result skipped(String className, String name, String reason) {
        return new Result(Status.SKIPPED, className, name, 0, reason == null ? "" : reason, "");
    }

    static Result thrown(String className, String name, long millis, Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        Status status = thrown instanceof AssertionError ? Status.FAILED : Status.ERROR;
        return new Result(status, className, name, millis, thrown.toString(), trace.toString());
    }

    /** Reads what follows {@link #MARK}. */
    public static Result parse(String text) {
        String[] fields = text.split(" ", -1);
        return new Result(Status.valueOf(fields[0]), decode(fields[1]), decode(fields[2]), Long.parseLong(fields[3]),
                decode(fields[4]), decode(fields[5]));
    }

    String toLine() {
        return MARK + String.join(" ", status.name(), encode(className), encode(name), Long.toString(millis),
                encode(problem), encode(trace));
    }

    public boolean isBad() {
        return status == Status.FAILED || status == Status.ERROR;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, UTF_8);
    }
}
