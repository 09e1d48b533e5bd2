package cortado.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** The versions of JUnit among a project's dependencies, and what it takes to start them. */
final class Frameworks {
    private static final String JUNIT_4 = "junit:junit";
    private static final String VINTAGE = "org.junit.vintage:junit-vintage-engine";
    private static final String PLATFORM = "org.junit.platform:junit-platform-commons";
    private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher";
    private static final String JUPITER_API = "org.junit.jupiter:junit-jupiter-api";
    private static final String JUPITER_ENGINE = "org.junit.jupiter:junit-jupiter-engine";

    /** Test classes are often not public, so it names them by strings. */
    private static final String LAUNCHER_SOURCE = """
            import cortado.maven.runner.*;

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

    private final MavenProject project;
    private final Map<String, Artifact> dependencies;

    Frameworks(MavenProject project) {
        this.project = project;
        this.dependencies = project.getArtifactMap();
    }

    /** The main class of a module that runs these tests. */
    String launcherSource(Selection selection) throws MojoFailureException {
        String calls = "";
        if (dependencies.containsKey(JUNIT_4) && !dependencies.containsKey(VINTAGE)) {
            calls += "\n        JUnit4.run(classes, filter, reporter);";
        }
        if (dependencies.containsKey(PLATFORM)) {
            calls += "\n        JUnitPlatform.run(classes, filter, reporter);";
        }
        if (calls.isEmpty()) {
            throw new MojoFailureException("The project has test classes, but depends on neither JUnit 4 nor JUnit 5");
        }
        String names = selection.classes().stream().map(name -> "\n            " + literal(name) + ",")
                .collect(Collectors.joining());
        return LAUNCHER_SOURCE.formatted(names, literal(selection.methods()), calls);
    }

    private static String literal(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    /** The JARs of the launcher and the engine, which projects leave to their build tool, in matching versions. */
    List<String> resolveMissing(RepositorySystem repositories, RepositorySystemSession session)
            throws MojoExecutionException {
        List<Dependency> missing = new ArrayList<>();
        addIfMissing(missing, LAUNCHER, PLATFORM);
        addIfMissing(missing, JUPITER_ENGINE, JUPITER_API);
        CollectRequest request = new CollectRequest(missing, null, project.getRemoteProjectRepositories());
        try {
            return repositories.resolveDependencies(session, new DependencyRequest(request, null))
                    .getArtifactResults().stream()
                    .map(result -> result.getArtifact().getFile().getPath())
                    .toList();
        } catch (DependencyResolutionException e) {
            throw new MojoExecutionException("Cannot resolve JUnit's launcher and engine", e);
        }
    }

    private void addIfMissing(List<Dependency> missing, String wanted, String companion) {
        if (dependencies.containsKey(companion) && !dependencies.containsKey(wanted)) {
            String version = dependencies.get(companion).getBaseVersion();
            missing.add(new Dependency(new DefaultArtifact(wanted + ":" + version), "runtime"));
        }
    }
}
