package cortado.plugin;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.plexus.util.DirectoryScanner;

/**
 * The tests to run, from patterns in Surefire's forms: a path or a dotted name with wildcards, optionally with
 * {@code !} before it, and with {@code #first+second} after it for methods.
 *
 * @param classes their binary names, sorted
 * @param methods a regular expression for {@code CLASS#METHOD}
 */
public record Selection(List<String> classes, String methods) {
    /** Searches these folders of classes. Without includes, it takes every class that is not excluded. */
    public static Selection of(List<File> folders, List<String> includes, List<String> excludes) {
        List<String> excluded = new ArrayList<>(split(excludes));
        List<String> included = new ArrayList<>();
        for (String pattern : split(includes)) {
            (pattern.startsWith("!") ? excluded : included).add(pattern.replaceFirst("^!", ""));
        }
        List<String> ofMethods = excluded.stream().filter(Selection::namesMethods).toList();
        excluded.removeAll(ofMethods);
        List<String> wanted = included.isEmpty() ? List.of("*") : included;
        // A suite runs tests of other classes, so any method will do unless some are named.
        String accepted = wanted.stream().anyMatch(Selection::namesMethods) ? methodsOf(folders, wanted) : ".*";
        Stream<String> classes = wanted.stream().flatMap(pattern -> scan(folders, pattern, excluded).stream());
        return new Selection(classes.distinct().sorted().toList(),
                "(?s)(?!(" + methodsOf(folders, ofMethods) + ")$)(" + accepted + ")");
    }

    private static boolean namesMethods(String pattern) {
        return pattern.contains("#");
    }

    private static String methodsOf(List<File> folders, List<String> patterns) {
        List<String> choices = new ArrayList<>();
        for (String pattern : patterns) {
            String methods = namesMethods(pattern) ? regex(pattern.split("#", 2)[1]) : ".*";
            for (String name : scan(folders, pattern, List.of())) {
                choices.add(Pattern.quote(name) + "(\\$.*)?#(" + methods + ")");
            }
        }
        return String.join("|", choices);
    }

    private static List<String> split(List<String> lists) {
        return lists.stream().flatMap(list -> Arrays.stream(list.split(","))).map(String::strip)
                .filter(pattern -> !pattern.isEmpty()).toList();
    }

    private static List<String> scan(List<File> folders, String included, List<String> excluded) {
        return folders.stream().filter(File::isDirectory).flatMap(folder -> scan(folder, included, excluded)).toList();
    }

    private static Stream<String> scan(File folder, String included, List<String> excluded) {
        DirectoryScanner scanner = new DirectoryScanner();
        scanner.setBasedir(folder);
        String classes = included.split("#", 2)[0];
        scanner.setIncludes(new String[] {classFiles(classes.isEmpty() ? "*" : classes)});
        scanner.setExcludes(excluded.stream().map(Selection::classFiles).toArray(String[]::new));
        scanner.scan();
        // JUnit finds nested classes from those around them.
        return Arrays.stream(scanner.getIncludedFiles())
                .filter(path -> path.endsWith(".class") && !path.contains("$") && !path.endsWith("-info.class"))
                .map(path -> path.replaceFirst("\\.class$", "").replace(File.separatorChar, '.'));
    }

    private static String classFiles(String pattern) {
        if (pattern.startsWith("%regex[")) {
            return pattern;
        }
        // At the end of a dotted name, `.*` stands for the classes of a package, and not for an extension.
        String path = pattern.contains("/")
                ? pattern.replaceFirst("\\.(java|class|\\*)$", "")
                : pattern.replaceFirst("\\.(java|class)$", "").replace('.', '/');
        return "**/" + path + (path.endsWith("**") || path.endsWith("/") ? "" : ".class");
    }

    private static String regex(String methods) {
        return Arrays.stream(methods.split("\\+"))
                .map(glob -> Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"))
                .collect(Collectors.joining("|"));
    }
}
