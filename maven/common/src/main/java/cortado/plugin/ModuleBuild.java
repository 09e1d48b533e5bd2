package cortado.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The goal that writes a module. {@code mainClass}, {@code target} and {@code npm} may be null. */
public record ModuleBuild(File output, String mainClass, List<String> exports, String target, World world, String npm) {
    /** {@code folders} hold the project's classes and resources. */
    public void run(Cortado cortado, List<File> folders, List<String> classPath) throws IOException, BuildFailure {
        List<String> inputs = folders.stream().filter(File::exists).map(File::getPath).toList();
        if (inputs.isEmpty()) {
            // A project that only exports its dependencies has no classes.
            inputs = List.of(Files.createDirectories(cortado.workspace().scratch().resolve("no-classes")).toString());
        }
        List<File> sources = cortado.workspace().sourceRoots().stream().map(File::new).filter(File::exists).toList();
        Command command = cortado.command("build", inputs, classPath)
                .option("--output", output)
                .option("--target", target == null ? world.defaultTarget() : target)
                .option("--wit", world.wit())
                .option("--world", world.name())
                .each("--sources", sources)
                .each("--export", exports)
                .option("--main", mainClass)
                .option("--npm", npm);
        cortado.options().addRecordingsTo(command);
        BuildLog log = cortado.log();
        cortado.launch(command, log::error, log::warn);
        log.info("Built " + output + " (" + output.length() + " bytes)");
    }
}
