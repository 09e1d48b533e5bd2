package cortado.plugin;

import static java.util.regex.Pattern.DOTALL;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of {@code --format json}. All but the severity and the message may be null. */
record Diagnostic(String severity, String message, String method, String file, Integer line) {
    private static final Gson GSON = new Gson();

    /** A tested program shares the stream. It may log JSON of its own, or leave a line unfinished. */
    private static final Pattern FORM =
            Pattern.compile("\\{\"severity\":\"(error|warning|note)\",\"message\":\".*,\"line\":(null|\\d+)}$", DOTALL);

    /** Hands on the diagnostic that a line ends in, and whatever else it holds. */
    static void split(String line, Consumer<Diagnostic> diagnostics, Consumer<String> rest) {
        Matcher matcher = FORM.matcher(line);
        Optional<Diagnostic> found = matcher.find() ? parse(matcher.group()) : Optional.empty();
        if (found.isEmpty() || matcher.start() > 0) {
            rest.accept(found.isEmpty() ? line : line.substring(0, matcher.start()));
        }
        found.ifPresent(diagnostics);
    }

    private static Optional<Diagnostic> parse(String json) {
        try {
            return Optional.of(GSON.fromJson(json, Diagnostic.class));
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }

    boolean isError() {
        return "error".equals(severity);
    }

    boolean isNote() {
        return "note".equals(severity);
    }

    String render(List<String> sourceRoots, BuildLog log) {
        String text = method == null ? message : message + ", in " + method;
        if (file == null) {
            return text;
        }
        Optional<Path> source = sourceRoots.stream().map(root -> Path.of(root, file)).filter(Files::exists).findFirst();
        String path = source.map(Path::toString).orElse(file);
        return (line == null ? path + ":" : log.place(path, line)) + " " + text;
    }
}
