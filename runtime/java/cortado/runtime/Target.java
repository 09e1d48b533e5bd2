package cortado.runtime;

import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;

/** What the module is built for. The linker sets these fields, so they are constants to the analysis. */
public final class Target {
    /** Whether the host is the JavaScript loader. */
    public static boolean isJavaScript;

    /** Whether the module becomes a component, whose host offers WASI 0.2. */
    public static boolean isComponent;

    /** Whether that component exports {@code wasi:http/incoming-handler}, and not {@code wasi:cli/run}. */
    public static boolean isHandler;

    /** Whether {@code cortado run} has built the module for its own engine, which offers more than WASI. */
    public static boolean isEmbedded;

    /** Whether the host can call the module other than through {@code main}. */
    public static boolean hasExports;

    /** Whether JavaScript may call the module, through exports or through the callbacks that imports get. */
    public static boolean hasBridge;

    /** Whether size counts for more than speed, as at {@code -Os}. */
    private static boolean isCompact;

    private Target() {}

    /** A component that reaches this method is linked again as a handler, unless its world is given. */
    @RunTimeOnly
    public static void requireHandler() {}

    /** Whether to take a fast path that makes the module larger. Code that runs at build time takes none. */
    @Inline
    public static boolean favorsSpeed() {
        return !Stage.isBuildTime() && !isCompact;
    }
}
