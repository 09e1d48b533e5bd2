package cortado.gradle;

import cortado.plugin.TestHost;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.UntrackedTask;

/** Runs the project's JUnit 4 or 5 tests on a JVM, and merges what they look up into the project's recording. */
@UntrackedTask(because = "it merges into a folder of sources")
public abstract class RecordTask extends JUnitTask {
    @OutputDirectory
    public Provider<Directory> getRecording() {
        return getSettings().get().getRecording();
    }

    @Override
    TestHost host() {
        return new TestHost.Recorder(null);
    }
}
