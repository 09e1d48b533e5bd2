package cortado.runtime.lang;

import cortado.runtime.Release;
import cortado.runtime.Stage;
import cortado.runtime.host.JavaHome;
import cortado.runtime.host.ProgramFolder;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The system properties. None depends on the machine that builds the module; see {@link HostProperties}. */
public final class SystemProperties {
    private static final String RELEASE = "release.";

    private static Properties current = defaults();

    /** Whether the program has had the means to change a property. */
    private static boolean mayHaveChanged;

    private static boolean hasHostProperties;

    private SystemProperties() {}

    /** Whether {@code -D} has set a property. The key must be a constant. */
    @Fold
    public static boolean isGiven(String key) {
        String[] given = Initial.given();
        for (int i = 0; i < given.length; i += 2) {
            if (given[i].equals(key)) {
                return true;
            }
        }
        return false;
    }

    /** A property as it was at build time. */
    @Fold
    public static String initial(String key) {
        String[] pairs = Initial.PAIRS;
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i].equals(key)) {
                return pairs[i + 1];
            }
        }
        return null;
    }

    /** A property as it is now. Unless the program can change properties, this links no table of them. */
    @Inline
    public static String currentOr(String key, String fallback) {
        String value = mayHaveChanged ? current.getProperty(key) : initial(key);
        return value != null ? value : fallback;
    }

    /** The table, for reading this key. Only a key that may name one of the host's properties links those. */
    @Inline
    static Properties toRead(String key) {
        if (isOfHost(key)) {
            addHostProperties();
        }
        if (Stage.isBuildTime()) {
            EarlyReads.noteRead(key);
        }
        return current;
    }

    /** The table, for changing this key. */
    @Inline
    static Properties toChange(String key) {
        EarlyReads.foreseeChange(key);
        mayHaveChanged |= !Stage.isBuildTime();
        return toRead(key);
    }

    /** The table, for any use. The JDK's initialisers get it without the host's properties. */
    static Properties all() {
        if (!Stage.isBuildTime()) {
            mayHaveChanged = true;
            addHostProperties();
        }
        return current;
    }

    /** With null, starts again from the initial properties. */
    static void replace(Properties properties) {
        mayHaveChanged = true;
        hasHostProperties = properties != null;
        current = properties != null ? properties : defaults();
    }

    @Fold
    private static boolean isOfHost(String key) {
        return key != null && key.startsWith(HostProperties.PREFIX);
    }

    @RunTimeOnly
    private static void addHostProperties() {
        if (!hasHostProperties) {
            hasHostProperties = true;
            HostProperties.addTo(current);
        }
    }

    private static Properties defaults() {
        Properties properties = new Properties();
        for (int i = 0; i < Initial.PAIRS.length; i += 2) {
            properties.put(Initial.PAIRS[i], Initial.PAIRS[i + 1]);
        }
        return properties;
    }

    private static final class Initial {
        /** Keys and values in turn. */
        static final String[] PAIRS = compute();

        private static String[] compute() {
            Map<String, String> release = new HashMap<>();
            Map<String, String> chosen = new HashMap<>();
            String[] given = given();
            for (int i = 0; i < given.length; i += 2) {
                (given[i].startsWith(RELEASE) ? release : chosen).put(given[i], given[i + 1]);
            }
            Map<String, String> all = standard(release);
            all.putAll(chosen);
            List<String> pairs = new ArrayList<>();
            for (Map.Entry<String, String> entry : all.entrySet()) {
                pairs.add(entry.getKey());
                pairs.add(entry.getValue());
            }
            return pairs.toArray(new String[0]);
        }

        @BuildTime("properties")
        private static native String[] given();

        private static Map<String, String> standard(Map<String, String> release) {
            String version = release.getOrDefault(RELEASE + "JAVA_VERSION", "");
            String vendor = release.getOrDefault(RELEASE + "IMPLEMENTOR", "");
            String runtimeVersion = release.getOrDefault(RELEASE + "JAVA_RUNTIME_VERSION", version);
            int feature = Release.feature();
            String[] pairs = {
                "file.encoding", "UTF-8",
                "file.separator", "/",
                "java.class.path", ProgramFolder.classPath(),
                "java.class.version", (feature + 44) + ".0",
                "java.home", JavaHome.PATH,
                "java.io.tmpdir", "/tmp",
                "java.library.path", "",
                "java.runtime.name", "OpenJDK Runtime Environment",
                "java.runtime.version", runtimeVersion,
                "java.specification.name", "Java Platform API Specification",
                "java.specification.vendor", "Oracle Corporation",
                "java.specification.version", Integer.toString(feature),
                "java.vendor", vendor,
                "java.version", version,
                "java.version.date", release.getOrDefault(RELEASE + "JAVA_VERSION_DATE", ""),
                "java.vm.info", "compiled ahead of time",
                "java.vm.name", "cortado",
                "java.vm.specification.name", "Java Virtual Machine Specification",
                "java.vm.specification.vendor", "Oracle Corporation",
                "java.vm.specification.version", Integer.toString(feature),
                "java.vm.vendor", "cortado",
                "java.vm.version", runtimeVersion,
                "line.separator", "\n",
                "native.encoding", "UTF-8",
                "os.arch", "wasm32",
                "os.name", "WebAssembly",
                "os.version", "3.0",
                "path.separator", ":",
                "stderr.encoding", "UTF-8",
                "stdin.encoding", "UTF-8",
                "stdout.encoding", "UTF-8",
                "sun.arch.data.model", "64",
                "sun.cpu.endian", "little",
                "sun.jnu.encoding", "UTF-8",
                "user.dir", "/",
                "user.home", "/",
                "user.language", "en",
                "user.name", "?",
            };
            Map<String, String> standard = new HashMap<>();
            for (int i = 0; i < pairs.length; i += 2) {
                standard.put(pairs[i], pairs[i + 1]);
            }
            return standard;
        }
    }
}
