package cortado.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;

/** What the goals that run the project's JUnit 4 or 5 tests share: choosing them, launching them and the report. */
abstract class JUnitMojo extends CortadoMojo {
    private final RepositorySystem repositories;
    private final String place;
    private final String folderName;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    private RepositorySystemSession session;

    /** This plugin's JAR, which holds the package {@code runner}. */
    @Parameter(defaultValue = "${plugin.pluginArtifact.file}", readonly = true, required = true)
    private File pluginJar;

    /** The test classes, as patterns of their names or of their source files' paths. */
    @Parameter
    private List<String> includes = List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");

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

    /** {@code place} is where the tests run, as in "in WebAssembly". Their files go in {@code target/folderName}. */
    JUnitMojo(RepositorySystem repositories, String place, String folderName) {
        this.repositories = repositories;
        this.place = place;
        this.folderName = folderName;
    }

    /** Runs the source file {@code launcher}, and passes its lines to {@code output}. */
    abstract void launchTests(Path launcher, List<String> classPath, Consumer<String> output)
            throws IOException, MojoFailureException;

    void reportNoTests() {}

    @Override
    void run() throws IOException, DependencyResolutionRequiredException, MojoExecutionException,
            MojoFailureException {
        if (skipTests || skipCompilingTests) {
            getLog().info("Tests are skipped");
            return;
        }
        File classes = new File(project.getBuild().getTestOutputDirectory());
        boolean isRequested = test != null && !test.isBlank() && classes.isDirectory();
        Selection selection = isRequested
                ? Selection.of(classes, List.of(test), List.of())
                : Selection.of(classes, includes, excludes);
        TestReport report = new TestReport(getLog(), place);
        if (selection.classes().isEmpty()) {
            reportNoTests();
        } else {
            runTests(selection, report);
        }
        if (isRequested && needsRequestedTests && report.isEmpty()) {
            throw new MojoFailureException("No test matches -Dtest=" + test);
        }
        report.conclude();
    }

    private void runTests(Selection selection, TestReport report) throws IOException,
            DependencyResolutionRequiredException, MojoExecutionException, MojoFailureException {
        Frameworks frameworks = new Frameworks(project);
        Path folder = Files.createDirectories(Path.of(project.getBuild().getDirectory(), folderName));
        Path launcher = Files.writeString(folder.resolve("CortadoTests.java"), frameworks.launcherSource(selection));
        List<String> classPath = new ArrayList<>(project.getTestClasspathElements());
        classPath.addAll(frameworks.resolveMissing(repositories, session));
        classPath.add(pluginJar.getPath());
        try {
            launchTests(launcher, classPath, report::read);
            report.end("");
        } catch (MojoFailureException e) {
            report.end(e.getMessage());
        }
        report.writeXml(folder.resolve("TEST-cortado.xml"), project.getArtifactId());
    }

    void addTimeout(List<String> command) {
        addEach(command, "--timeout", Stream.ofNullable(timeout).toList());
    }
}
