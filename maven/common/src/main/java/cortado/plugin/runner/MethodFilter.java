package cortado.plugin.runner;

import java.util.regex.Pattern;

/** Says which test methods run. */
public final class MethodFilter {
    private final Pattern pattern;

    /** Takes a regular expression for {@code CLASS#METHOD}. */
    public MethodFilter(String regex) {
        pattern = Pattern.compile(regex);
    }

    boolean accepts(String className, String method) {
        return pattern.matcher(className + "#" + method).matches();
    }
}
