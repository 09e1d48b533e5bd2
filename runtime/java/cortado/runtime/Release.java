package cortado.runtime;

import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;

/** The JDK that the program is linked against. */
public final class Release {
    private Release() {}

    /** Its feature version. This is a constant to the analysis, so code for other versions is not linked. */
    @Fold
    @BuildTime("featureVersion")
    public static native int feature();
}
