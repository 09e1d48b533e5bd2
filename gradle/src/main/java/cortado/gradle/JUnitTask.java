package cortado.gradle;

import cortado.plugin.BuildFailure;
import cortado.plugin.Cortado;
import cortado.plugin.Frameworks;
import cortado.plugin.Selection;
import cortado.plugin.TestHost;
import cortado.plugin.TestReport;
import cortado.plugin.TestRun;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.VerificationException;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** What the tasks that run the project's JUnit 4 or 5 tests share. */
@DisableCachingByDefault(because = "each subclass decides")
public abstract class JUnitTask extends LinkingTask {
    /** The folders in which to look for tests. */
    @Classpath
    public abstract ConfigurableFileCollection getTestClasses();

    /** The version of each {@code group:artifact} on the class path. */
    @Input
    public abstract MapProperty<String, String> getDependencyVersions();

    /** The test classes, as patterns of their names or of their source files' paths. Empty means all classes. */
    @Input
    public abstract ListProperty<String> getIncludes();

    /** The classes to leave out, in the same form. */
    @Input
    public abstract ListProperty<String> getExcludes();

    @Input
    @Optional
    @Option(option = "test", description = "The tests to run, such as 'SlugsTest#drops*,Url*'.")
    public abstract Property<String> getTest();

    /** The folder of the report. */
    @OutputDirectory
    public abstract DirectoryProperty getResultsDirectory();

    abstract TestHost host();

    @Override
    void run(Cortado cortado) throws IOException, BuildFailure {
        List<String> classPath = new ArrayList<>(paths(getClasspath()));
        classPath.add(writeRunner().toString());
        Frameworks frameworks = new Frameworks(getDependencyVersions().get());
        Path folder = getResultsDirectory().get().getAsFile().toPath();
        TestReport report = new TestRun(host(), frameworks, classPath, folder).run(cortado, selection());
        if (getTest().isPresent() && report.isEmpty()) {
            throw new BuildFailure("No test matches --test " + getTest().get());
        }
        try {
            report.conclude();
        } catch (BuildFailure e) {
            // With --continue, Gradle still runs the tasks that read the report.
            throw new VerificationException(e.getMessage());
        }
    }

    private Selection selection() {
        List<File> folders = List.copyOf(getTestClasses().getFiles());
        if (getTest().isPresent()) {
            return Selection.of(folders, List.of(getTest().get()), List.of());
        }
        return Selection.of(folders, getIncludes().get(), getExcludes().get());
    }

    private Path writeRunner() throws IOException {
        Path jar = getTemporaryDir().toPath().resolve("runner.jar");
        try (InputStream bytes = JUnitTask.class.getResourceAsStream("runner.jar")) {
            Files.copy(bytes, jar, StandardCopyOption.REPLACE_EXISTING);
        }
        return jar;
    }
}
