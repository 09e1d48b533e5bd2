package cortado.gradle;

import java.io.File;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;

/** The block {@code cortado}: the settings that all tasks have. The tasks track the files that the paths lead to. */
public interface CortadoExtension {
    /** The binary: a path, or a name on PATH. By default it is on PATH, or else comes from a repository. */
    @Internal
    Property<String> getExecutable();

    /** The JDK whose class library is linked. */
    @Internal
    DirectoryProperty getJdk();

    /** Patterns for {@code --reflect}. */
    @Input
    ListProperty<String> getReflect();

    /** Patterns for {@code --open}. */
    @Input
    ListProperty<String> getOpen();

    /** Globs for {@code --resource}. */
    @Input
    ListProperty<String> getResources();

    /** The folder that {@code cortadoRecord} writes. The other tasks link what it holds, if it exists. */
    @Internal
    DirectoryProperty getRecording();

    /** More folders for {@code --recording}, which must exist. */
    @Internal
    ConfigurableFileCollection getRecordings();

    /** Links only what is constant, declared or recorded. */
    @Input
    Property<Boolean> getNoGuess();

    /** Does without GraalVM's shared metadata for the dependencies. */
    @Input
    Property<Boolean> getNoSharedMetadata();

    /** Passes records, enums and collections to and from JavaScript as copies. */
    @Input
    Property<Boolean> getCopyValues();

    /** The value of {@code --on-miss}. */
    @Input
    @Optional
    Property<String> getOnMiss();

    /** Modules of the JDK for {@code --jdk-classes}. */
    @Input
    ListProperty<String> getJdkClasses();

    /** System properties, which are built into the module. */
    @Input
    MapProperty<String, String> getSystemProperties();

    /** The WIT file or folder, for {@code cortadoBindgen} and {@code cortadoBuild}. */
    @Internal
    Property<File> getWit();

    /** The world, if that WIT has several. */
    @Internal
    Property<String> getWorld();

    /** Further arguments for the binary, such as {@code -Os}. */
    @Input
    ListProperty<String> getArguments();
}
