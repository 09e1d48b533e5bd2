package cortado.runtime;

import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import java.util.Arrays;
import java.util.List;

/** The JDK that the program is linked against. */
public final class Release {
    private Release() {}

    /** Its feature version. This is a constant to the analysis, so code for other versions is not linked. */
    @Fold
    @BuildTime("featureVersion")
    public static native int feature();

    /** The names of its modules. Works only at build time. */
    public static String[] modules() {
        List<String> properties = Arrays.asList(properties());
        int key = properties.indexOf("release.MODULES");
        return (key < 0 ? "java.base" : properties.get(key + 1)).split(" ");
    }

    @BuildTime("properties")
    private static native String[] properties();
}
