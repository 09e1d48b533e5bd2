package cortado.maven;

import cortado.plugin.Binaries;
import cortado.plugin.BuildFailure;
import cortado.plugin.Cortado;
import cortado.plugin.Options;
import cortado.plugin.Workspace;
import cortado.plugin.World;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;

/** What the goals share: the binary, and the options of any build. */
abstract class CortadoMojo extends AbstractMojo {
    private final RepositorySystem repositories;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    private RepositorySystemSession session;

    @Parameter(defaultValue = "${plugin.version}", readonly = true, required = true)
    private String pluginVersion;

    /** The cortado binary: a path, or a name on PATH. By default it is on PATH, or else comes from a repository. */
    @Parameter(property = "cortado.executable")
    private String executable;

    /** The JDK whose class library is linked. */
    @Parameter(property = "cortado.jdk", defaultValue = "${java.home}")
    private File jdk;

    /** Patterns for {@code --reflect}. */
    @Parameter
    private List<String> reflect = List.of();

    /** Patterns for {@code --open}. */
    @Parameter
    private List<String> open = List.of();

    /** Globs for {@code --resource}. */
    @Parameter
    private List<String> resources = List.of();

    /** The folder that the goal {@code record} writes. The other goals link what it holds, if it exists. */
    @Parameter(property = "cortado.recording", defaultValue = "${project.basedir}/src/recording")
    private File recording;

    /** More folders for {@code --recording}, which must exist. */
    @Parameter
    private List<File> recordings = List.of();

    /** Links only what is constant, declared or recorded. */
    @Parameter(property = "cortado.noGuess")
    private boolean noGuess;

    /** Does without GraalVM's shared metadata for the dependencies. */
    @Parameter(property = "cortado.noSharedMetadata")
    private boolean noSharedMetadata;

    /** Passes records, enums and collections to and from JavaScript as copies. */
    @Parameter(property = "cortado.copyValues")
    private boolean copyValues;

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

    /** The WIT file or folder, for the goals {@code bindgen} and {@code build}. */
    @Parameter(property = "cortado.wit")
    private File wit;

    /** The world, if that WIT has several. */
    @Parameter(property = "cortado.world")
    private String world;

    @Parameter(property = "cortado.skip")
    private boolean skip;

    CortadoMojo(RepositorySystem repositories) {
        this.repositories = repositories;
    }

    abstract void run() throws IOException, DependencyResolutionRequiredException, MojoExecutionException, BuildFailure;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip || project.getPackaging().equals("pom")) {
            getLog().info("Skipped");
            return;
        }
        try {
            run();
        } catch (BuildFailure e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    Cortado cortado() throws IOException, MojoExecutionException {
        Options options = new Options(jdk, reflect, open, resources, recording, recordings, noGuess, noSharedMetadata,
                copyValues, onMiss, jdkClasses, systemProperties, arguments);
        String binary = executable == null ? findBinary() : executable;
        return new Cortado(binary, workspace(), options, new MavenLog(getLog()));
    }

    World world() {
        return new World(wit, world);
    }

    Resolver resolver() {
        return new Resolver(repositories, session, project);
    }

    private String findBinary() throws IOException, MojoExecutionException {
        Optional<File> installed = Binaries.onPath(Binaries.NAME, System.getenv("PATH"));
        return Binaries.makeExecutable(installed.isPresent() ? installed.get() : resolver().binary(pluginVersion));
    }

    private Workspace workspace() {
        List<String> sourceRoots = new ArrayList<>(project.getCompileSourceRoots());
        sourceRoots.addAll(project.getTestCompileSourceRoots());
        List<String> ownJars = project.getArtifacts().stream()
                .filter(artifact -> artifact.getGroupId().equals(project.getGroupId()))
                .map(Artifact::getFile)
                .filter(file -> file != null && file.isFile())
                .map(File::getPath)
                .toList();
        Path scratch = Path.of(project.getBuild().getDirectory());
        return new Workspace(project.getArtifactId(), project.getBasedir(), scratch, sourceRoots, ownJars);
    }
}
