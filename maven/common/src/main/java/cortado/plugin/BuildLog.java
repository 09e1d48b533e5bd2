package cortado.plugin;

/** The build tool's log. */
public interface BuildLog {
    void debug(String text);

    void info(String text);

    void warn(String text);

    void error(String text);

    /** A line of a source file, in the form that this tool's compiler uses and that IDEs make a link of. */
    String place(String file, int line);
}
