package cortado.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.codehaus.plexus.util.DirectoryScanner;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;

/** Compiles the project's JUnit 4 or 5 tests to WebAssembly, and runs them there. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.TEST, requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class TestMojo extends CortadoMojo {
    private final RepositorySystem repositories;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    private RepositorySystemSession session;

    /** This plugin's JAR, which holds the package {@code runner}. */
    @Parameter(defaultValue = "${plugin.pluginArtifact.file}", readonly = true, required = true)
    private File pluginJar;

    /** The test classes, as patterns of their source files' paths. */
    @Parameter
    private List<String> includes = List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");

    /** The classes to leave out, in the same form. */
    @Parameter
    private List<String> excludes = List.of();

    /** The classes to run in place of those, by simple or full names, with commas between them. */
    @Parameter(property = "test")
    private String test;

    /** A Node binary to run the tests on, in place of the embedded Wasmtime. */
    @Parameter(property = "cortado.node")
    private String node;

    /** How long the tests may run on Wasmtime, such as {@code 90s}. */
    @Parameter(property = "cortado.timeout")
    private String timeout;

    @Parameter(property = "skipTests")
    private boolean skipTests;

    @Parameter(property = "maven.test.skip")
    private boolean skipCompilingTests;

    @Inject
    public TestMojo(RepositorySystem repositories) {
        this.repositories = repositories;
    }

    @Override
    void run() throws IOException, DependencyResolutionRequiredException, MojoExecutionException,
            MojoFailureException {
        List<String> classes = skipTests || skipCompilingTests ? List.of() : testClasses();
        if (classes.isEmpty()) {
            getLog().info("No tests to run");
            return;
        }
        Frameworks frameworks = new Frameworks(project);
        Path folder = Files.createDirectories(Path.of(project.getBuild().getDirectory(), "cortado-tests"));
        Path launcher = Files.writeString(folder.resolve("CortadoTests.java"), frameworks.launcherSource(classes));
        List<String> classPath = new ArrayList<>(project.getTestClasspathElements());
        classPath.addAll(frameworks.resolveMissing(repositories, session));
        classPath.add(pluginJar.getPath());

        TestReport report = new TestReport(getLog());
        List<String> command = command(node == null ? "run" : "build", launcher.toString(), classPath);
        command.add("--enable-assertions");
        if (node == null) {
            command.add("--dir=" + project.getBasedir());
            addEach(command, "--timeout", Stream.ofNullable(timeout).toList());
            launch(command, report::read);
        } else {
            command.addAll(List.of("-g", "--output=" + folder.resolve("tests.wasm")));
            launch(command, getLog()::error);
            launch(List.of(node, folder.resolve("tests.mjs").toString()), report::read);
        }
        report.writeXml(folder.resolve("TEST-cortado.xml"), project.getArtifactId());
        report.conclude();
    }

    /** JUnit probes for much that is optional, and what a test really lacks makes it fail. */
    @Override
    void warn(String text) {
        getLog().debug(text);
    }

    private List<String> testClasses() throws MojoFailureException {
        File folder = new File(project.getBuild().getTestOutputDirectory());
        if (!folder.isDirectory()) {
            return List.of();
        }
        DirectoryScanner scanner = new DirectoryScanner();
        scanner.setBasedir(folder);
        scanner.setIncludes(classPatterns(test == null ? includes : requestedPatterns()));
        scanner.setExcludes(classPatterns(test == null ? excludes : List.of()));
        scanner.scan();
        // JUnit finds nested classes from those around them.
        List<String> classes = Arrays.stream(scanner.getIncludedFiles())
                .filter(path -> path.endsWith(".class") && !path.contains("$"))
                .map(path -> path.replaceFirst("\\.class$", "").replace(File.separatorChar, '.'))
                .sorted()
                .toList();
        if (classes.isEmpty() && test != null) {
            throw new MojoFailureException("No test class matches -Dtest=" + test);
        }
        return classes;
    }

    private List<String> requestedPatterns() {
        return Arrays.stream(test.split(",")).map(name -> "**/" + name.strip().replace('.', '/') + ".java").toList();
    }

    private static String[] classPatterns(List<String> sources) {
        return sources.stream().map(pattern -> pattern.replaceFirst("\\.java$", ".class")).toArray(String[]::new);
    }
}
