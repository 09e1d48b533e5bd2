package cortado.runtime;

import cortado.runtime.link.BuildTime;

/** Tells build time from run time. */
public final class Stage {
    private Stage() {}

    /** To the analysis this is false, so what it guards is not linked. */
    @BuildTime("isBuildTime")
    public static boolean isBuildTime() {
        return false;
    }

    /** False with {@code --no-guess}, where a literal alone links nothing. Works only at build time. */
    @BuildTime("guesses")
    public static native boolean guesses();
}
