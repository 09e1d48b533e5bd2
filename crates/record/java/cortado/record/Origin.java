package cortado.record;

/** On whose behalf a lookup is made. */
enum Origin {
    /** Code that a module runs as it is: the class path's, and that of most of the JDK's modules. */
    PROGRAM,
    /** {@code java.base}, whose lookups of the JDK's own parts are folded or replaced. The class path's count. */
    BASE,
    /** Code that makes an instance of a class that a setting names. A module has a table of factories for that. */
    SETTING,
    /** Code that a module does not have. */
    REPLACED,
}
