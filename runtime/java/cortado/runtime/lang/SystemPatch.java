package cortado.runtime.lang;

import cortado.runtime.host.Environment;
import cortado.runtime.host.Host;
import cortado.runtime.io.StandardStream;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.io.BufferedInputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** The state that {@code System} gets while a JVM starts, and its natives. */
@Patch("java/lang/System")
public final class SystemPatch {
    @Alias
    @RunTimeOnly
    static InputStream in;

    @Alias
    @RunTimeOnly
    static PrintStream out;

    @Alias
    @RunTimeOnly
    static PrintStream err;

    private SystemPatch() {}

    @Replace("<clinit>")
    static void initialize() {
        in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
        out = StandardStream.open(1);
        err = StandardStream.open(2);
    }

    @Alias
    public static native void setJavaLangAccess();

    @Replace
    static void setIn0(InputStream stream) {
        in = stream;
    }

    @Replace
    static void setOut0(PrintStream stream) {
        out = stream;
    }

    @Replace
    static void setErr0(PrintStream stream) {
        err = stream;
    }

    @Replace
    static long currentTimeMillis() {
        return Host.epochNanos() / 1_000_000;
    }

    @Replace
    static long nanoTime() {
        return Host.monotonicNanos();
    }

    @Replace
    static int identityHashCode(Object object) {
        return object == null ? 0 : ObjectPatch.identityHashOf(object);
    }

    /** Inlined, so that the analysis leaves only the case that a call needs. */
    @Replace
    @Inline
    static void arraycopy(Object source, int from, Object target, int to, int count) {
        if (source instanceof byte[] s && target instanceof byte[] t) {
            ArrayCopies.copy(s, from, t, to, count);
        } else if (source instanceof Object[] s && target instanceof Object[] t) {
            ArrayCopies.copy(s, from, t, to, count);
        } else if (source instanceof char[] s && target instanceof char[] t) {
            ArrayCopies.copy(s, from, t, to, count);
        } else if (source instanceof int[] s && target instanceof int[] t) {
            ArrayCopies.copy(s, from, t, to, count);
        } else {
            ArrayCopies.copyOther(source, from, target, to, count);
        }
    }

    @Replace
    static String lineSeparator() {
        return SystemProperties.initial("line.separator");
    }

    @Replace
    static Properties getProperties() {
        return SystemProperties.all();
    }

    @Replace
    static void setProperties(Properties properties) {
        SystemProperties.replace(properties);
    }

    @Replace
    @Inline
    static String getProperty(String key) {
        return getProperty(key, null);
    }

    @Replace
    @Inline
    static String getProperty(String key, String fallback) {
        checkKey(key);
        return SystemProperties.toRead(key).getProperty(key, fallback);
    }

    @Replace
    @Inline
    static String setProperty(String key, String value) {
        checkKey(key);
        Properties properties = SystemProperties.toChange(key);
        EarlyReads.refuseIfTooLate(key, value);
        return (String) properties.setProperty(key, value);
    }

    @Replace
    @Inline
    static String clearProperty(String key) {
        checkKey(key);
        return (String) SystemProperties.toChange(key).remove(key);
    }

    @Alias
    private static native void checkKey(String key);

    @Replace
    static Map<String, String> getenv() {
        return Environment.variables();
    }

    @Replace
    static String getenv(String name) {
        return Environment.variables().get(Objects.requireNonNull(name));
    }

    @Replace
    @Jdk(until = 23)
    static boolean allowSecurityManager() {
        return false;
    }

    @Replace
    static Console console() {
        return null;
    }

    @Replace
    static void load(String path) {
        loadLibrary(path);
    }

    @Replace
    static void loadLibrary(String name) {
        throw new UnsatisfiedLinkError("cortado does not support native libraries, such as " + name);
    }
}
