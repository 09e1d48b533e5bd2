package cortado.maven;

import cortado.plugin.BuildFailure;
import cortado.plugin.Cortado;
import java.io.File;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;

/** Generates the Java sources for a WIT world, and adds them to the project's. */
@Mojo(name = "bindgen", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class BindgenMojo extends CortadoMojo {
    /** The root of the sources to write. */
    @Parameter(defaultValue = "${project.build.directory}/generated-sources/wit")
    private File bindings;

    @Inject
    public BindgenMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void run() throws IOException, MojoExecutionException, BuildFailure {
        Cortado cortado = cortado();
        world().generate(cortado.executable(), cortado.workspace(), cortado.log(), bindings);
        project.addCompileSourceRoot(bindings.getPath());
    }
}
