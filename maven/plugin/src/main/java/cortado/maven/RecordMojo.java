package cortado.maven;

import cortado.plugin.TestHost;
import javax.inject.Inject;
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
        super(repositories, "cortado-record");
    }

    @Override
    TestHost host(String timeout) {
        return new TestHost.Recorder(timeout);
    }

    @Override
    void reportNoTests() {
        getLog().warn("There are no compiled tests to record; run `mvn test-compile cortado:record`");
    }
}
