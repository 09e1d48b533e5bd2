package cortado.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Runs other programs. */
final class Processes {
    private Processes() {}

    /** Hands on the lines of both output streams, and gives the exit status. An interrupt ends the program. */
    static int run(List<String> command, File folder, Consumer<String> output) throws IOException {
        Process process = start(command, folder);
        // A build tool cancels a goal by an interrupt, which a thread that reads a pipe does not notice.
        ExecutorService reader = Executors.newSingleThreadExecutor();
        try {
            process.getOutputStream().close();
            BufferedReader lines = process.inputReader(UTF_8);
            for (String line; (line = reader.submit(lines::readLine).get()) != null; ) {
                output.accept(line);
            }
            return process.waitFor();
        } catch (ExecutionException e) {
            throw new IOException("cannot read the output of " + command.get(0), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while waiting for " + command.get(0), e);
        } finally {
            process.destroy();
            reader.shutdown();
        }
    }

    private static Process start(List<String> command, File folder) throws IOException {
        try {
            return new ProcessBuilder(command).directory(folder).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new IOException(e.getMessage() + ". Put it on PATH, or configure the plugin with its path", e);
        }
    }
}
