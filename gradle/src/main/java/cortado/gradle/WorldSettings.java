package cortado.gradle;

import cortado.plugin.World;
import java.io.File;
import java.util.List;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** The settings of a task that reads a component's world. They default to those of the block {@code cortado}. */
public interface WorldSettings {
    /** The WIT file or folder. */
    @Internal
    Property<File> getWit();

    /** The world, if that WIT has several. */
    @Input
    @Optional
    Property<String> getWorld();

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    default Provider<List<File>> getWitFiles() {
        return getWit().map(List::of).orElse(List.of());
    }

    default World chosenWorld() {
        return new World(getWit().getOrNull(), getWorld().getOrNull());
    }
}
