package cortado.runtime.host;

import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.RunTimeOnly;

/** WASI has no working directory, so by convention the variable {@code PWD} names it. */
public final class WorkingDirectory {
    private static final String VARIABLE = "PWD=";

    private static String path;

    private WorkingDirectory() {}

    @RunTimeOnly
    public static String get() {
        if (path == null) {
            String chosen = SystemProperties.initial("user.dir");
            path = PathNames.resolve(ofHost(), chosen.equals("/") ? "" : PathNames.tidy(chosen));
        }
        return path;
    }

    static String ofHost() {
        for (String entry : Host.environment()) {
            if (entry.startsWith(VARIABLE + "/")) {
                return PathNames.tidy(entry.substring(VARIABLE.length()));
            }
        }
        return "/";
    }

    public static String resolve(String path) {
        return PathNames.isAbsolute(path) ? path : PathNames.resolve(get(), path);
    }
}
