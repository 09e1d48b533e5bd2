package cortado.gradle;

import java.io.IOException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Writes the JAR of the annotations, which thus always match the binary. */
@DisableCachingByDefault(because = "it takes milliseconds")
public abstract class ApiTask extends BinaryTask {
    @OutputFile
    public abstract RegularFileProperty getJar();

    @TaskAction
    void write() throws IOException {
        String executable = executable();
        getExecOperations().exec(process -> process.commandLine(executable, "api", "--output=" + getJar().get()));
    }
}
