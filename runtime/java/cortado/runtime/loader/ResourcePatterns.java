package cortado.runtime.loader;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches the regular expressions of GraalVM's {@code resource-config.json}. Only the compiler calls this. */
final class ResourcePatterns {
    private ResourcePatterns() {}

    static boolean[] match(String regex, String[] paths) {
        Matcher matcher = Pattern.compile(regex).matcher("");
        boolean[] verdicts = new boolean[paths.length];
        for (int i = 0; i < paths.length; i++) {
            verdicts[i] = matcher.reset(paths[i]).matches();
        }
        return verdicts;
    }
}
