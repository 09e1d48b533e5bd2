package cortado.record;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The file that tells {@code cortado record} what the program has looked up. A line holds an {@link Origin}, the kind
 * of event and its fields, with tabs between them. Each is written at once, so it survives however the JVM ends.
 */
public final class Log {
    private static final String FILE_PROPERTY = "cortado.record.log";

    /** Null while the JVM starts. */
    private static volatile Log instance;

    private final FileOutputStream file;
    private final Callers callers = new Callers();
    private final Set<String> written = ConcurrentHashMap.newKeySet();

    /** What needs no further look, since the program itself is known to ask for it: events, and keys of the hooks. */
    private final Set<Object> settled = ConcurrentHashMap.newKeySet();

    /** Set while a thread runs the recorder's own code, whose lookups are not the program's. */
    private final ThreadLocal<Boolean> isPaused = new ThreadLocal<>();

    private Log(String path) throws IOException {
        file = new FileOutputStream(path, true);
    }

    @Before(type = "sun/launcher/LauncherHelper", methods = "checkAndLoadMain")
    public static void start() throws IOException {
        // A program may start another JVM with only some of its own options.
        String path = System.clearProperty(FILE_PROPERTY);
        if (path == null) {
            return;
        }
        Log log = new Log(path);
        // The first walk initialises the JDK's classes for it, which a hook might find half done.
        log.callers.origin();
        FileHooks.start();
        DefinitionHooks.start();
        log.write(Origin.PROGRAM, "start");
        instance = log;
    }

    static boolean isListening() {
        return instance != null && instance.isPaused.get() == null;
    }

    /** Call this only if the log {@link #isListening}, and {@link #resume} afterwards. */
    static void pause() {
        instance.isPaused.set(true);
    }

    static void resume() {
        instance.isPaused.set(null);
    }

    /** Whether the log is listening, and may not yet have what the key stands for. */
    static boolean wants(Object key) {
        return instance != null && key != null && !instance.settled.contains(key) && isListening();
    }

    static void settle(Object key) {
        instance.settled.add(key);
    }

    /** Writes an event, unless it is the JDK's own affair. Returns whether the program itself has caused it. */
    static boolean note(String... fields) {
        String event = isListening() ? join(fields) : null;
        if (event == null || instance.settled.contains(event)) {
            return event != null;
        }
        pause();
        try {
            Origin origin = instance.callers.origin();
            if (origin != Origin.REPLACED) {
                instance.write(origin, event);
            }
            if (origin == Origin.PROGRAM) {
                settle(event);
            }
            return origin == Origin.PROGRAM;
        } finally {
            resume();
        }
    }

    /** Writes an event that counts whoever has caused it. */
    static void noteAlways(String... fields) {
        String event = isListening() ? join(fields) : null;
        if (event != null) {
            instance.write(Origin.PROGRAM, event);
        }
    }

    /** On whose behalf the hooked method runs. Call this only if the log {@link #isListening}. */
    static Origin origin() {
        pause();
        try {
            return instance.callers.origin();
        } finally {
            resume();
        }
    }

    /** The frame that has called the hooked method, or null. Call this only if the log {@link #isListening}. */
    static StackWalker.StackFrame callSite() {
        pause();
        try {
            return instance.callers.site();
        } finally {
            resume();
        }
    }

    /** Null if a field is null or would break the line. Such an argument finds nothing. */
    private static String join(String[] fields) {
        for (String field : fields) {
            if (field == null || field.indexOf('\t') >= 0 || field.indexOf('\n') >= 0) {
                return null;
            }
        }
        return String.join("\t", fields);
    }

    /** The file is opened for appending, so the lines of several threads do not mix. */
    private void write(Origin origin, String event) {
        String line = origin + "\t" + event + "\n";
        try {
            if (!written.contains(line)) {
                file.write(line.getBytes(StandardCharsets.UTF_8));
                written.add(line);
            }
        } catch (IOException failure) {
            System.err.println("error: cannot write down what the program looks up: " + failure.getMessage());
            Runtime.getRuntime().halt(1);
        }
    }
}
