package cortado.gradle;

import cortado.plugin.TestHost;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;

/** Compiles the project's JUnit 4 or 5 tests to WebAssembly, and runs them there. */
@CacheableTask
public abstract class TestTask extends JUnitTask {
    /** A Node binary to run the tests on, in place of the embedded Wasmtime. */
    @Input
    @Optional
    public abstract Property<String> getNode();

    @Override
    TestHost host() {
        // Gradle enforces a task's own timeout.
        return TestHost.inWasm(getNode().getOrNull(), null);
    }
}
