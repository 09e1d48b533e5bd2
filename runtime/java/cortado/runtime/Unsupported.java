package cortado.runtime;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;

/** Refuses what a module cannot do. */
public final class Unsupported {
    private Unsupported() {}

    public static UnsupportedOperationException definingClasses() {
        return feature("defining a class at run time without its interpreter; build with a recording of a run that "
                + "defines one, or name the classes that it may use with --open PATTERN");
    }

    /** As {@link #feature}, and the build warns of it. The text must be a literal. */
    @Inline
    public static UnsupportedOperationException onHost(String what) {
        warn(what);
        return feature(what);
    }

    /** Does nothing, but the build names this literal in a warning if the program can get here. */
    public static void warn(String what) {}

    @Cold
    public static UnsupportedOperationException feature(String what) {
        return new UnsupportedOperationException("cortado does not support " + what);
    }
}
