package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.RunTimeOnly;

/** By convention the variable {@code PWD} names the working directory. Only WASI 0.2 has a call for it too. */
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
        if (Target.isComponent) {
            String given = ComponentHost.workingDirectory();
            return given != null && PathNames.isAbsolute(given) ? PathNames.tidy(given) : "/";
        }
        return "/";
    }

    public static String resolve(String path) {
        return PathNames.isAbsolute(path) ? path : PathNames.resolve(get(), path);
    }
}
