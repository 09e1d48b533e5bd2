package cortado.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.RepositorySystem;

/** Compiles the project's JUnit 4 or 5 tests to WebAssembly, and runs them there. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.TEST, requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class TestMojo extends JUnitMojo {
    /** A Node binary to run the tests on, in place of the embedded Wasmtime. */
    @Parameter(property = "cortado.node")
    private String node;

    @Inject
    public TestMojo(RepositorySystem repositories) {
        super(repositories, "in WebAssembly", "cortado-tests");
    }

    @Override
    void launchTests(Path launcher, List<String> classPath, Consumer<String> output)
            throws IOException, MojoFailureException {
        List<String> command = command(node == null ? "run" : "build", launcher.toString(), classPath);
        command.add("--enable-assertions");
        addRecordings(command);
        if (node == null) {
            command.add("--dir=" + project.getBasedir());
            addTimeout(command);
            launch(command, output);
        } else {
            command.addAll(List.of("-g", "--output=" + launcher.resolveSibling("tests.wasm")));
            launch(command, getLog()::error);
            launch(List.of(node, launcher.resolveSibling("tests.mjs").toString()), output);
        }
    }

    /** JUnit probes for much that is optional, and what a test really lacks makes it fail. */
    @Override
    void warn(String text) {
        getLog().debug(text);
    }
}
