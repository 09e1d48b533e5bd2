package cortado.gradle;

import cortado.plugin.BuildFailure;
import cortado.plugin.Cortado;
import cortado.plugin.Options;
import cortado.plugin.Workspace;
import java.io.File;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** A task that links a class path against a JDK. */
@DisableCachingByDefault(because = "each subclass decides")
public abstract class LinkingTask extends BinaryTask {
    @Nested
    public abstract Property<CortadoExtension> getSettings();

    @Classpath
    public abstract ConfigurableFileCollection getClasspath();

    /** The part of the class path that counts as the project's own code. */
    @Classpath
    public abstract ConfigurableFileCollection getOwnJars();

    /** The folders of the recordings that the task links. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getLinkedRecordings();

    /** The file that names the JDK's vendor and version stands for the whole JDK. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public FileCollection getJdkRelease() {
        return getLayout().files(getSettings().get().getJdk().file("release"));
    }

    /** Where to find the files that diagnostics name. */
    @Internal
    public abstract ConfigurableFileCollection getSourceRoots();

    /** The name of the module, or of the suite in the tests' report. */
    @Input
    public abstract Property<String> getModuleName();

    @Inject
    protected abstract ProjectLayout getLayout();

    abstract void run(Cortado cortado) throws IOException, BuildFailure;

    @TaskAction
    void link() throws IOException {
        Workspace workspace = new Workspace(getModuleName().get(), getLayout().getProjectDirectory().getAsFile(),
                getTemporaryDir().toPath(), paths(getSourceRoots()), paths(getOwnJars().filter(File::isFile)));
        try {
            run(new Cortado(executable(), workspace, options(getSettings().get()), new GradleLog(getLogger())));
        } catch (BuildFailure e) {
            throw new GradleException(e.getMessage());
        }
    }

    private static Options options(CortadoExtension settings) {
        return new Options(
                settings.getJdk().get().getAsFile(),
                settings.getReflect().get(),
                settings.getOpen().get(),
                settings.getResources().get(),
                settings.getRecording().get().getAsFile(),
                List.copyOf(settings.getRecordings().getFiles()),
                settings.getNoGuess().get(),
                settings.getNoSharedMetadata().get(),
                settings.getCopyValues().get(),
                settings.getOnMiss().getOrNull(),
                settings.getJdkClasses().get(),
                settings.getSystemProperties().get(),
                settings.getArguments().get());
    }

    static List<String> paths(FileCollection files) {
        return files.getFiles().stream().map(File::getPath).toList();
    }
}
