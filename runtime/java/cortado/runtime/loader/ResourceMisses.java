package cortado.runtime.loader;

import cortado.runtime.Advice;
import cortado.runtime.NotLinked;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Fold;

/** Reports a resource that is not linked, with the widest glob around it that takes in no secret and few bytes. */
@Cold
final class ResourceMisses {
    private ResourceMisses() {}

    static LinkageError of(String path) {
        int slash = path.lastIndexOf('/');
        String folder = path.substring(0, slash + 1);
        String outer = path.substring(0, path.lastIndexOf('/', slash - 1) + 1);
        int dot = path.lastIndexOf('.');
        String extension = dot > slash ? path.substring(dot) : "";

        Advice advice = new Advice();
        if (extension.equals(".class")) {
            add(advice, folder, "*.class");
        } else if (isHarmless(path, "/**")) {
            add(advice, path, "");
            add(advice, isHarmless(folder, "**") ? folder : path.concat("/"), "**");
        } else if (isHarmless(outer, "**")) {
            add(advice, outer, "**");
        } else if (isHarmless(folder, "**")) {
            add(advice, folder, "**");
        } else if (isHarmless(folder, "*".concat(extension))) {
            add(advice, folder, "*".concat(extension));
        } else {
            add(advice, path, "");
        }
        return advice.after("the resource " + path + " was not linked");
    }

    private static boolean isHarmless(String start, String wildcards) {
        return NotLinked.isAmong(harmlessGlobs(), start.concat(wildcards));
    }

    /** Escapes what a glob would take for a wildcard, and what a command line would take for a flag. */
    private static void add(Advice advice, String start, String wildcards) {
        StringBuilder glob = new StringBuilder(start.startsWith("-") ? "/" : "");
        for (int i = 0; i < start.length(); i++) {
            boolean isSpecial = "*?[]".indexOf(start.charAt(i)) >= 0;
            glob.append(isSpecial ? "[" : "").append(start.charAt(i)).append(isSpecial ? "]" : "");
        }
        advice.add("--resource", glob.append(wildcards).toString());
    }

    @Fold
    @BuildTime("harmlessGlobs")
    private static native int[] harmlessGlobs();
}
