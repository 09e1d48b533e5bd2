package cortado.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The binary, set up for one project. */
public record Cortado(String executable, Workspace workspace, Options options, BuildLog log) {
    /** The start of a command line, with the options of any build. */
    Command command(String subcommand, List<String> inputs, List<String> classPath) throws IOException {
        Command command = new Command(executable, subcommand, "@" + writeClassPath(classPath));
        inputs.forEach(command::add);
        command.add("--format=json").each("--own", workspace.ownJars().stream().filter(classPath::contains).toList());
        options.addTo(command);
        return command;
    }

    /** A class path may be too long for a command line, and may name folders that were never made. */
    private Path writeClassPath(List<String> classPath) throws IOException {
        List<String> existing = classPath.stream().filter(path -> Files.exists(Path.of(path))).toList();
        Path file = Files.createDirectories(workspace.scratch()).resolve("cortado-classpath.txt");
        return Files.write(file, new Command().each("--classpath", existing).words(), UTF_8);
    }

    void launch(Command command, Consumer<String> output, Consumer<String> warnings) throws IOException, BuildFailure {
        command.launch(workspace, log, output, warnings);
    }
}
