package cortado.gradle;

import cortado.plugin.BuildFailure;
import cortado.plugin.Cortado;
import cortado.plugin.ModuleBuild;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** Compiles the project's run-time class path to a WebAssembly module. */
@CacheableTask
public abstract class BuildTask extends LinkingTask implements WorldSettings {
    /** The folders of the project's classes and resources. */
    @Classpath
    public abstract ConfigurableFileCollection getClasses();

    /** The declarations take their comments from the sources, which may change while the classes do not. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public FileCollection getSources() {
        return getSourceRoots();
    }

    /** The folder of the module, and of the files beside it. */
    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    /** The class whose main method starts the program, if the project has several. */
    @Input
    @Optional
    public abstract Property<String> getMainClass();

    /** Classes to export, besides what is annotated. */
    @Input
    public abstract ListProperty<String> getExports();

    /** Where the module will run: {@code js}, {@code wasi} or {@code component}. The default is js without a world. */
    @Input
    @Optional
    public abstract Property<String> getTarget();

    /** Makes the module's folder an npm package of this name. */
    @Input
    @Optional
    public abstract Property<String> getNpm();

    @Override
    void run(Cortado cortado) throws IOException, BuildFailure {
        File output = getOutputDirectory().get().file(getModuleName().get() + ".wasm").getAsFile();
        String target = getTarget().getOrNull();
        String mainClass = getMainClass().getOrNull();
        new ModuleBuild(output, mainClass, getExports().get(), target, chosenWorld(), getNpm().getOrNull())
                .run(cortado, List.copyOf(getClasses().getFiles()), paths(getClasspath()));
    }
}
