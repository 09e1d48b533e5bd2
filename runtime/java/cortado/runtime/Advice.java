package cortado.runtime;

import cortado.runtime.link.Cold;

/** Flags that cure a miss, written so that a POSIX shell passes each value on unchanged. */
@Cold
public final class Advice {
    private String flags = "";

    public Advice link(String text) {
        return add("-D", "cortado.link=".concat(text));
    }

    public Advice reflect(String pattern) {
        return add("--reflect", pattern);
    }

    /** A program that looks for one class of a package is likely to look for others. */
    public Advice reflectPackageOf(String className) {
        return reflect(packagePattern(className));
    }

    public boolean reflectsPackageOf(String className) {
        return flags.contains("'" + packagePattern(className) + "'");
    }

    private static String packagePattern(String className) {
        return className.substring(0, className.lastIndexOf('.') + 1).concat("*");
    }

    /** Does nothing if the same flag and value are there already. */
    public Advice add(String flag, String value) {
        StringBuilder quoted = new StringBuilder(" ").append(flag).append(" '");
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) == '\'') {
                quoted.append("'\\'");
            }
            quoted.append(value.charAt(i));
        }
        String added = quoted.append('\'').toString();
        flags = flags.contains(added) ? flags : flags.concat(added);
        return this;
    }

    /** Reports the miss as {@link NotLinked} does. */
    public LinkageError after(String problem) {
        return NotLinked.error(problem + "; build with" + flags);
    }
}
