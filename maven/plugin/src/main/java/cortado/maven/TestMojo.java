package cortado.maven;

import cortado.plugin.TestHost;
import javax.inject.Inject;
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
        super(repositories, "cortado-tests");
    }

    @Override
    TestHost host(String timeout) {
        return TestHost.inWasm(node, timeout);
    }
}
