package cortado.plugin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Where tests run. A {@code timeout} is a value for {@code --timeout}, or null.
 *
 * <p>In a module, warnings go only to the debug log: JUnit probes for much that is optional, and what a test really
 * lacks makes it fail.
 */
public sealed interface TestHost {
    /** Node if {@code node} is not null, and else the embedded Wasmtime. */
    static TestHost inWasm(String node, String timeout) {
        return node == null ? new Wasmtime(timeout) : new Node(node);
    }

    /** The end of "Tests run". */
    default String place() {
        return "in WebAssembly";
    }

    /** Runs the source file {@code launcher}, and passes its lines to {@code output}. */
    void launch(Cortado cortado, Path launcher, List<String> classPath, Consumer<String> output)
            throws IOException, BuildFailure;

    private static Command command(Cortado cortado, String subcommand, Path launcher, List<String> classPath)
            throws IOException {
        return cortado.command(subcommand, List.of(launcher.toString()), classPath).add("--enable-assertions");
    }

    record Wasmtime(String timeout) implements TestHost {
        @Override
        public void launch(Cortado cortado, Path launcher, List<String> classPath, Consumer<String> output)
                throws IOException, BuildFailure {
            Command command = command(cortado, "run", launcher, classPath);
            command.option("--dir", cortado.workspace().folder()).option("--timeout", timeout);
            cortado.options().addRecordingsTo(command);
            cortado.launch(command, output, cortado.log()::debug);
        }
    }

    record Node(String executable) implements TestHost {
        @Override
        public void launch(Cortado cortado, Path launcher, List<String> classPath, Consumer<String> output)
                throws IOException, BuildFailure {
            Command build = command(cortado, "build", launcher, classPath);
            build.add("-g").option("--output", launcher.resolveSibling("tests.wasm"));
            cortado.options().addRecordingsTo(build);
            BuildLog log = cortado.log();
            cortado.launch(build, log::error, log::debug);
            Command run = new Command(executable, launcher.resolveSibling("tests.mjs").toString());
            cortado.launch(run, output, log::debug);
        }
    }

    /** A JVM, whose lookups are merged into the project's recording. */
    record Recorder(String timeout) implements TestHost {
        @Override
        public String place() {
            return "for the recording";
        }

        @Override
        public void launch(Cortado cortado, Path launcher, List<String> classPath, Consumer<String> output)
                throws IOException, BuildFailure {
            // Tests spend their time in other code than real work does.
            Command command = command(cortado, "record", launcher, classPath).add("--no-profile");
            command.option("--output", cortado.options().recording()).option("--timeout", timeout);
            cortado.launch(command, output, cortado.log()::warn);
            cortado.log().info("Recorded into " + cortado.options().recording());
        }
    }
}
