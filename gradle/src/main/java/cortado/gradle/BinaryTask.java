package cortado.gradle;

import cortado.plugin.Binaries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.process.ExecOperations;
import org.gradle.work.DisableCachingByDefault;

/** A task that runs the binary, and so is out of date once that has changed. */
@DisableCachingByDefault(because = "each subclass decides")
public abstract class BinaryTask extends DefaultTask {
    /** One file, or none if the binary was not found. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getBinary();

    /** The file may be a launcher, such as npm's, which stays the same from one release to the next. */
    @Input
    public String getBinaryVersion() throws IOException {
        String executable = executable();
        ByteArrayOutputStream version = new ByteArrayOutputStream();
        getExecOperations().exec(process -> process.commandLine(executable, "--version").setStandardOutput(version));
        return version.toString(StandardCharsets.UTF_8);
    }

    @Inject
    protected abstract ExecOperations getExecOperations();

    String executable() throws IOException {
        if (getBinary().isEmpty()) {
            throw new GradleException(Binaries.ADVICE);
        }
        return Binaries.makeExecutable(getBinary().getSingleFile());
    }
}
