package cortado.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** What the goals share: the binary, the options of any build, and its diagnostics. */
abstract class CortadoMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    /** The cortado binary: a path, or a name on PATH. */
    @Parameter(property = "cortado.executable", defaultValue = "cortado")
    private String executable;

    /** The JDK whose class library is linked. */
    @Parameter(property = "cortado.jdk", defaultValue = "${java.home}")
    private File jdk;

    /** Patterns for {@code --reflect}. */
    @Parameter
    private List<String> reflect = List.of();

    /** Globs for {@code --resource}. */
    @Parameter
    private List<String> resources = List.of();

    /** The folder that the goal {@code record} writes. The other goals link what it holds, if it exists. */
    @Parameter(property = "cortado.recording", defaultValue = "${project.basedir}/src/recording")
    File recording;

    /** More folders for {@code --recording}, which must exist. */
    @Parameter
    private List<File> recordings = List.of();

    /** Links only what is constant, declared or recorded. */
    @Parameter(property = "cortado.noGuess")
    private boolean noGuess;

    /** Does without GraalVM's shared metadata for the dependencies. */
    @Parameter(property = "cortado.noSharedMetadata")
    private boolean noSharedMetadata;

    /** The value of {@code --on-miss}. */
    @Parameter(property = "cortado.onMiss")
    private String onMiss;

    /** Modules of the JDK for {@code --jdk-classes}. */
    @Parameter
    private List<String> jdkClasses = List.of();

    /** System properties, which are built into the module. */
    @Parameter
    private Map<String, String> systemProperties = Map.of();

    /** Further arguments for the binary, such as {@code -Os}. */
    @Parameter
    private List<String> arguments = List.of();

    @Parameter(property = "cortado.skip")
    private boolean skip;

    abstract void run() throws IOException, DependencyResolutionRequiredException, MojoExecutionException,
            MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip || project.getPackaging().equals("pom")) {
            getLog().info("Skipped");
            return;
        }
        try {
            run();
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    /** The start of a command line. */
    List<String> command(String subcommand, String input, List<String> classPath) throws IOException {
        List<String> command = new ArrayList<>(List.of(executable, subcommand, "@" + writeClassPath(classPath), input));
        command.addAll(List.of("--format=json", "--jdk=" + jdk));
        addEach(command, "--own", ownJars(classPath));
        addEach(command, "--reflect", reflect);
        addEach(command, "--resource", resources);
        addEach(command, "--jdk-classes", jdkClasses);
        addEach(command, "--on-miss", Stream.ofNullable(onMiss).toList());
        if (noGuess) {
            command.add("--no-guess");
        }
        if (noSharedMetadata) {
            command.add("--no-shared-metadata");
        }
        new TreeMap<>(systemProperties).forEach((key, value) -> {
            command.add("-D" + key + "=" + (value == null ? "" : value));
        });
        command.addAll(arguments);
        return command;
    }

    void addRecordings(List<String> command) {
        Stream<File> folders = Stream.concat(Stream.of(recording).filter(File::exists), recordings.stream());
        addEach(command, "--recording", folders.map(File::getPath).toList());
    }

    /** The JARs of the project's own group. The binary cannot tell them, because a folder of classes names no group. */
    private List<String> ownJars(List<String> classPath) {
        return project.getArtifacts().stream()
                .filter(artifact -> artifact.getGroupId().equals(project.getGroupId()))
                .map(Artifact::getFile)
                .filter(file -> file != null && file.isFile() && classPath.contains(file.getPath()))
                .map(File::getPath)
                .toList();
    }

    /** A class path may be too long for a command line, and may name folders that were never made. */
    private Path writeClassPath(List<String> classPath) throws IOException {
        List<String> lines = new ArrayList<>();
        addEach(lines, "--classpath", classPath.stream().filter(path -> Files.exists(Path.of(path))).toList());
        Path folder = Files.createDirectories(Path.of(project.getBuild().getDirectory()));
        return Files.write(folder.resolve("cortado-classpath.txt"), lines, UTF_8);
    }

    static void addEach(List<String> command, String option, List<String> values) {
        values.forEach(value -> command.add(option + "=" + value));
    }

    /** Runs a command that must succeed. Diagnostics go to the log, and other lines to {@code output}. */
    void launch(List<String> command, Consumer<String> output) throws IOException, MojoFailureException {
        getLog().debug(String.join(" ", command));
        Process process = start(command);
        List<String> errors = new ArrayList<>();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            process.getOutputStream().close();
            lines.lines().forEach(line -> Diagnostic.split(line, found -> log(found, errors), output));
            int status = process.waitFor();
            if (status != 0) {
                errors.add(0, command.get(0) + " ended with status " + status);
                throw new MojoFailureException(String.join("\n", errors));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while waiting for " + command.get(0), e);
        } finally {
            process.destroy();
        }
    }

    private Process start(List<String> command) throws IOException {
        try {
            return new ProcessBuilder(command).directory(project.getBasedir()).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new IOException(e.getMessage() + ". Put it on PATH, or configure the plugin with its path", e);
        }
    }

    private void log(Diagnostic diagnostic, List<String> errors) {
        List<String> roots = new ArrayList<>(project.getCompileSourceRoots());
        roots.addAll(project.getTestCompileSourceRoots());
        String text = diagnostic.render(roots);
        if (diagnostic.isError()) {
            getLog().error(text);
            errors.add(text);
        } else if (diagnostic.isNote()) {
            getLog().info(text);
        } else {
            warn(text);
        }
    }

    void warn(String text) {
        getLog().warn(text);
    }
}
