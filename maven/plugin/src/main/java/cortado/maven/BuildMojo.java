package cortado.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles the project's run-time class path to a WebAssembly module. */
@Mojo(name = "build", defaultPhase = LifecyclePhase.PACKAGE, requiresDependencyResolution = ResolutionScope.RUNTIME,
        threadSafe = true)
public final class BuildMojo extends CortadoMojo {
    /** The module to write. */
    @Parameter(defaultValue = "${project.build.directory}/wasm/${project.artifactId}.wasm")
    private File output;

    /** The class whose main method starts the program, if the project has several. */
    @Parameter(property = "cortado.mainClass")
    private String mainClass;

    /** Classes to export, besides what is annotated. */
    @Parameter
    private List<String> exports = List.of();

    /** Where the module will run: {@code js} or {@code wasi}. */
    @Parameter(property = "cortado.target", defaultValue = "js")
    private String target;

    /** Makes the module's folder an npm package of this name. */
    @Parameter
    private String npm;

    @Override
    void run() throws IOException, DependencyResolutionRequiredException, MojoFailureException {
        // A project that only exports its dependencies has no classes.
        File classes = new File(project.getBuild().getOutputDirectory());
        Files.createDirectories(classes.toPath());
        List<String> command = command("build", classes.getPath(), project.getRuntimeClasspathElements());
        command.addAll(List.of("--output=" + output, "--target=" + target));
        addRecordings(command);
        addEach(command, "--export", exports);
        addEach(command, "--main", Stream.ofNullable(mainClass).toList());
        addEach(command, "--npm", Stream.ofNullable(npm).toList());
        launch(command, getLog()::error);
        getLog().info("Built " + output + " (" + output.length() + " bytes)");
    }
}
