package cortado.runtime;

/** What a {@code @ForEachConstant} hook names in place of a table, if it links something that is in none. */
public final class Trigger {
    public Trigger() {}

    /** Does nothing, but the hook runs if the program can get here. */
    public void pull() {}
}
