package cortado.runtime.define;

/** Counts the fields of a defined class's instances, or its static ones. */
final class Layout {
    int numbers;
    int references;

    /** Gives the new field's index. */
    int add(char kind) {
        return kind == 'L' ? references++ : numbers++;
    }
}
