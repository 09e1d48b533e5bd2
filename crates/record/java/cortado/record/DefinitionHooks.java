package cortado.record;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Notes the classes that the program defines. On request it refuses them, as a module without the interpreter does. */
public final class DefinitionHooks {
    private static final String LOADER = "java/lang/ClassLoader";
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
    private static final String REFUSAL_PROPERTY = "cortado.record.refusesDefinitions";

    private static boolean refuses;

    private DefinitionHooks() {}

    static void start() {
        refuses = System.clearProperty(REFUSAL_PROPERTY) != null;
    }

    @Before(type = LOADER, methods = "preDefineClass")
    public static void admit() {
        if (refuses && Log.isListening() && Log.origin() != Origin.REPLACED) {
            throw new UnsupportedOperationException("cortado record --no-define refuses to define a class");
        }
    }

    @Before(type = LOADER, methods = "defineClass")
    public static void define(Object loader, String name, byte[] bytes, int offset, int length) {
        if (!refuses && isInRange(bytes, offset, length) && isProgramsOwn(loader)) {
            Log.noteAlways("define", HexFormat.of().formatHex(bytes, offset, offset + length));
        }
    }

    @Before(type = LOADER, methods = "defineClass")
    public static void define(Object loader, String name, ByteBuffer buffer) {
        if (isProgramsOwn(loader) && buffer != null) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(buffer.position(), bytes);
            define(loader, name, bytes, 0, bytes.length);
        }
    }

    @Before(type = LOOKUP, methods = {"defineClass", "defineHiddenClass", "defineHiddenClassWithClassData"})
    public static void defineBytes(Object lookup, byte[] bytes) {
        admit();
        if (bytes != null && Log.isListening()) {
            Log.note("define", HexFormat.of().formatHex(bytes));
        }
    }

    @Before(type = "jdk/internal/misc/Unsafe", methods = "defineClass")
    public static void defineUnsafely(Object unsafe, String name, byte[] bytes, int offset, int length) {
        admit();
        if (isInRange(bytes, offset, length) && Log.isListening()) {
            Log.note("define", HexFormat.of().formatHex(bytes, offset, offset + length));
        }
    }

    @Before(type = "com/sun/org/apache/xalan/internal/xsltc/compiler/XSLTC", methods = "init")
    public static void compileStylesheet() {
        if (!refuses) {
            Log.noteAlways("feature", "xslt");
        }
    }

    private static boolean isInRange(byte[] bytes, int offset, int length) {
        return bytes != null && offset >= 0 && length >= 0 && length <= bytes.length - offset;
    }

    /**
     * For a loader of the program the stack cannot tell, since the JVM asks it for classes wherever it needs them. The
     * program may also put a class into one of the JDK's loaders.
     */
    private static boolean isProgramsOwn(Object loader) {
        if (!Log.isListening()) {
            return false;
        }
        String type = loader.getClass().getName();
        return !type.startsWith("jdk.internal.") && !type.startsWith("sun.reflect.") || Log.origin() != Origin.REPLACED;
    }
}
