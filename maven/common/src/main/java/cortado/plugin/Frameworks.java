package cortado.plugin;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The versions of JUnit among a project's dependencies, and what it takes to start them. */
public final class Frameworks {
    private static final String JUNIT_4 = "junit:junit";
    private static final String VINTAGE = "org.junit.vintage:junit-vintage-engine";
    private static final String PLATFORM = "org.junit.platform:junit-platform-commons";
    private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher";
    private static final String JUPITER_API = "org.junit.jupiter:junit-jupiter-api";
    private static final String JUPITER_ENGINE = "org.junit.jupiter:junit-jupiter-engine";

    /** Test classes are often not public, so it names them by strings. */
    private static final String LAUNCHER_SOURCE = """
            import cortado.plugin.runner.*;

            public class CortadoTests {
                public static void main(String[] args) throws ClassNotFoundException {
                    String[] names = {%s
                    };
                    Class<?>[] classes = new Class<?>[names.length];
                    for (int i = 0; i < names.length; i++) {
                        classes[i] = Class.forName(names[i], false, CortadoTests.class.getClassLoader());
                    }
                    MethodFilter filter = new MethodFilter(%s);
                    Reporter reporter = new Reporter();%s
                    reporter.finish();
                }
            }
            """;

    private final Map<String, String> dependencies;

    /** Takes the version of each {@code group:artifact} on the tests' class path. */
    public Frameworks(Map<String, String> dependencies) {
        this.dependencies = dependencies;
    }

    /** The main class of a module that runs these tests. */
    String launcherSource(Selection selection) throws BuildFailure {
        String calls = "";
        if (dependencies.containsKey(JUNIT_4) && !dependencies.containsKey(VINTAGE)) {
            calls += "\n        JUnit4.run(classes, filter, reporter);";
        }
        if (dependencies.containsKey(PLATFORM)) {
            calls += "\n        JUnitPlatform.run(classes, filter, reporter);";
        }
        if (calls.isEmpty()) {
            throw new BuildFailure("The project has test classes, but depends on neither JUnit 4 nor JUnit 5");
        }
        String names = selection.classes().stream().map(name -> "\n            " + literal(name) + ",")
                .collect(Collectors.joining());
        return LAUNCHER_SOURCE.formatted(names, literal(selection.methods()), calls);
    }

    private static String literal(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    /** The coordinates of the launcher and the engine, if the project leaves them to its build tool. */
    public List<String> missing() {
        return Stream.concat(ifMissing(LAUNCHER, PLATFORM), ifMissing(JUPITER_ENGINE, JUPITER_API)).toList();
    }

    /** The wanted artifact must have the version of its companion. */
    private Stream<String> ifMissing(String wanted, String companion) {
        boolean isMissing = dependencies.containsKey(companion) && !dependencies.containsKey(wanted);
        return isMissing ? Stream.of(wanted + ":" + dependencies.get(companion)) : Stream.empty();
    }
}
