package cortado.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.RepositorySystem;

/** Runs the project's JUnit 4 or 5 tests on a JVM, and merges what they look up into the project's recording. */
@Mojo(name = "record", defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
        requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class RecordMojo extends JUnitMojo {
    @Inject
    public RecordMojo(RepositorySystem repositories) {
        super(repositories, "for the recording", "cortado-record");
    }

    @Override
    void launchTests(Path launcher, List<String> classPath, Consumer<String> output)
            throws IOException, MojoFailureException {
        List<String> command = command("record", launcher.toString(), classPath);
        // Tests spend their time in other code than real work does.
        command.addAll(List.of("--enable-assertions", "--no-profile", "--output=" + recording));
        addTimeout(command);
        launch(command, output);
        getLog().info("Recorded into " + recording);
    }

    @Override
    void reportNoTests() {
        getLog().warn("There are no compiled tests to record; run `mvn test-compile cortado:record`");
    }
}
