package cortado.plugin;

import java.util.ArrayList;
import java.util.List;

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
}
