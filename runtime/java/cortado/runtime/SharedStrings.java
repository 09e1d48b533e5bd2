package cortado.runtime;

import cortado.runtime.link.Cache;

/** Interns strings among themselves. {@code String.intern} would link a table of all the program's literals. */
public final class SharedStrings {
    private static final Table<String, String> KNOWN = new Table<>();

    private SharedStrings() {}

    @Cache
    public static String share(String text) {
        KNOWN.add(text, text);
        return KNOWN.get(text);
    }
}
