package cortado.plugin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A command line. An option is joined to its value, which therefore may start with a hyphen. */
final class Command {
    private final List<String> words = new ArrayList<>();

    Command(String... start) {
        words.addAll(List.of(start));
    }

    Command add(String word) {
        words.add(word);
        return this;
    }

    Command flag(String name, boolean isSet) {
        return isSet ? add(name) : this;
    }

    /** Adds nothing for null. */
    Command option(String name, Object value) {
        return value == null ? this : add(name + "=" + value);
    }

    Command each(String name, List<?> values) {
        values.forEach(value -> option(name, value));
        return this;
    }

    List<String> words() {
        return words;
    }

    /** Runs the command, which must succeed. Notes and errors go to the log, and other lines to {@code output}. */
    void launch(Workspace workspace, BuildLog log, Consumer<String> output, Consumer<String> warnings)
            throws IOException, BuildFailure {
        log.debug(String.join(" ", words));
        List<String> errors = new ArrayList<>();
        Consumer<Diagnostic> report = diagnostic -> {
            String text = diagnostic.render(workspace.sourceRoots(), log);
            if (diagnostic.isError()) {
                log.error(text);
                errors.add(text);
            } else if (diagnostic.isNote()) {
                log.info(text);
            } else {
                warnings.accept(text);
            }
        };
        int status = Processes.run(words, workspace.folder(), line -> Diagnostic.split(line, report, output));
        if (status != 0) {
            errors.add(0, words.get(0) + " ended with status " + status);
            throw new BuildFailure(String.join("\n", errors));
        }
    }
}
