package cortado.plugin;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The settings that all goals have. Only {@code onMiss} may be null.
 *
 * @param recording the folder that the project's tests are recorded into, which need not exist
 */
public record Options(File jdk, List<String> reflect, List<String> open, List<String> resources, File recording,
        List<File> recordings, boolean noGuess, boolean noSharedMetadata, boolean copyValues, String onMiss,
        List<String> jdkClasses, Map<String, String> systemProperties, List<String> arguments) {

    void addTo(Command command) {
        command.option("--jdk", jdk)
                .each("--reflect", reflect)
                .each("--open", open)
                .each("--resource", resources)
                .each("--jdk-classes", jdkClasses)
                .option("--on-miss", onMiss)
                .flag("--no-guess", noGuess)
                .flag("--no-shared-metadata", noSharedMetadata)
                .flag("--copy-values", copyValues);
        new TreeMap<>(systemProperties).forEach((key, value) -> command.option("-D" + key, value == null ? "" : value));
        arguments.forEach(command::add);
    }

    void addRecordingsTo(Command command) {
        // Gradle makes the folder before there is anything to put in it.
        String[] recorded = recording.list();
        command.option("--recording", recorded == null || recorded.length == 0 ? null : recording);
        command.each("--recording", recordings);
    }
}
