package cortado.maven;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A line of {@code --format json}. All but the severity and the message may be null. */
record Diagnostic(String severity, String message, String method, String file, Integer line) {
    private static final Gson GSON = new Gson();

    /** Empty for what a tested program prints. */
    static Optional<Diagnostic> parse(String line) {
        try {
            boolean isOurs = line.startsWith("{\"severity\":");
            return isOurs ? Optional.of(GSON.fromJson(line, Diagnostic.class)) : Optional.empty();
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }

    boolean isError() {
        return "error".equals(severity);
    }

    /** In the form of Maven's compiler plugin, which IDEs make a link of. */
    String render(List<String> sourceRoots) {
        String text = method == null ? message : message + ", in " + method;
        if (file == null) {
            return text;
        }
        Optional<Path> source = sourceRoots.stream().map(root -> Path.of(root, file)).filter(Files::exists).findFirst();
        return source.map(Path::toString).orElse(file) + (line == null ? ": " : ":[" + line + ",1] ") + text;
    }
}
