package cortado.runtime.lang;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Fold;
import cortado.runtime.link.RunTimeOnly;

/**
 * Reconciles {@code System.setProperty} with the JDK's initialisers, which read properties at build time. An
 * initialiser is left for run time if linking can do without it; otherwise the change throws, as it comes too late.
 */
final class EarlyReads {
    /** The keys that only such initialisers read. Linking needs those of locales, sorting and security, for example. */
    private static final String[] DEFERRABLE = {"java.util.concurrent.", "java.net.", "jdk.xml.", "jdk.util."};

    private static final Table<String, String> CHANGED = new Table<>();
    private static final Table<String, String> READ = new Table<>();

    private EarlyReads() {}

    /** The analysis goes through a method in order, so it folds this before it meets the code that follows. */
    @Fold
    static void foreseeChange(String key) {
        if (Stage.isBuildTime()) {
            for (String prefix : DEFERRABLE) {
                CHANGED.add(key, key.startsWith(prefix) ? key : null);
            }
        }
    }

    /** For build time. A JVM reads the standard properties as it starts, so changing those is always too late. */
    static void noteRead(String key) {
        if (CHANGED.get(key) != null) {
            leaveForRunTime();
        } else if (SystemProperties.initial(key) == null) {
            READ.add(key, key);
        }
    }

    @RunTimeOnly
    private static void leaveForRunTime() {}

    static void refuseIfTooLate(String key, String value) {
        if (!Stage.isBuildTime() && READ.get(key) != null) {
            throw Unsupported.feature("setting the property " + key + ", which the JDK has read at build time; "
                    + "build with -D" + key + "=" + value);
        }
    }
}
