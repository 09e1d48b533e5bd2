package cortado.maven;

import cortado.plugin.BuildFailure;
import cortado.plugin.ModuleBuild;
import java.io.File;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.RepositorySystem;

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

    /** Where the module will run: {@code js}, {@code wasi} or {@code component}. The default is js without a world. */
    @Parameter(property = "cortado.target")
    private String target;

    /** Makes the module's folder an npm package of this name. */
    @Parameter
    private String npm;

    @Inject
    public BuildMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void run() throws IOException, DependencyResolutionRequiredException, MojoExecutionException, BuildFailure {
        List<File> classes = List.of(new File(project.getBuild().getOutputDirectory()));
        new ModuleBuild(output, mainClass, exports, target, world(), npm)
                .run(cortado(), classes, project.getRuntimeClasspathElements());
    }
}
