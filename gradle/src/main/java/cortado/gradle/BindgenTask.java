package cortado.gradle;

import cortado.plugin.BuildFailure;
import cortado.plugin.Workspace;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.gradle.api.GradleException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Generates the Java sources for a WIT world. */
@DisableCachingByDefault(because = "it takes milliseconds")
public abstract class BindgenTask extends BinaryTask implements WorldSettings {
    /** The root of the sources to write. */
    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    @TaskAction
    void generate() throws IOException {
        File output = getOutputDirectory().get().getAsFile();
        Workspace workspace = new Workspace(getName(), output, getTemporaryDir().toPath(), List.of(), List.of());
        try {
            chosenWorld().generate(executable(), workspace, new GradleLog(getLogger()), output);
        } catch (BuildFailure e) {
            throw new GradleException(e.getMessage());
        }
    }
}
