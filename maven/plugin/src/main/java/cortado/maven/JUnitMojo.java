package cortado.maven;

import cortado.plugin.BuildFailure;
import cortado.plugin.Frameworks;
import cortado.plugin.Selection;
import cortado.plugin.TestHost;
import cortado.plugin.TestReport;
import cortado.plugin.TestRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;

/** What the goals that run the project's JUnit 4 or 5 tests share. */
abstract class JUnitMojo extends CortadoMojo {
    private final String folderName;

    @Parameter(defaultValue = "${plugin.artifactMap}", readonly = true, required = true)
    private Map<String, Artifact> pluginArtifacts;

    /** The test classes, as patterns of their names or of their source files' paths. */
    @Parameter
    private List<String> includes = List.of("Test*", "*Test", "*Tests", "*TestCase");

    /** The classes to leave out, in the same form. */
    @Parameter
    private List<String> excludes = List.of();

    /** The tests to run in place of those, such as {@code SlugsTest#drops*,Url*}. */
    @Parameter(property = "test")
    private String test;

    /** Builds of several modules turn this off. */
    @Parameter(property = "surefire.failIfNoSpecifiedTests", defaultValue = "true", readonly = true)
    private boolean needsRequestedTests;

    /** How long the tests may run on Wasmtime or while they are recorded, such as {@code 90s}. */
    @Parameter(property = "cortado.timeout")
    private String timeout;

    @Parameter(property = "skipTests")
    private boolean skipTests;

    @Parameter(property = "maven.test.skip")
    private boolean skipCompilingTests;

    /** The goal's files go in {@code target/folderName}. */
    JUnitMojo(RepositorySystem repositories, String folderName) {
        super(repositories);
        this.folderName = folderName;
    }

    abstract TestHost host(String timeout);

    void reportNoTests() {}

    @Override
    void run() throws IOException, DependencyResolutionRequiredException, MojoExecutionException, BuildFailure {
        if (skipTests || skipCompilingTests) {
            getLog().info("Tests are skipped");
            return;
        }
        File classes = new File(project.getBuild().getTestOutputDirectory());
        boolean isRequested = test != null && !test.isBlank() && classes.isDirectory();
        Selection selection = isRequested
                ? Selection.of(List.of(classes), List.of(test), List.of())
                : Selection.of(List.of(classes), includes, excludes);
        if (selection.classes().isEmpty()) {
            reportNoTests();
        }
        TestReport report = testRun().run(cortado(), selection);
        if (isRequested && needsRequestedTests && report.isEmpty()) {
            throw new BuildFailure("No test matches -Dtest=" + test);
        }
        report.conclude();
    }

    private TestRun testRun() throws DependencyResolutionRequiredException, MojoExecutionException {
        Map<String, String> versions = new HashMap<>();
        project.getArtifactMap().forEach((name, artifact) -> versions.put(name, artifact.getBaseVersion()));
        Frameworks frameworks = new Frameworks(versions);
        List<String> classPath = new ArrayList<>(project.getTestClasspathElements());
        classPath.addAll(resolver().jars(frameworks.missing()));
        classPath.add(pluginArtifacts.get("cortado:cortado-plugin-common").getFile().getPath());
        Path folder = Path.of(project.getBuild().getDirectory(), folderName);
        return new TestRun(host(timeout), frameworks, classPath, folder);
    }
}
