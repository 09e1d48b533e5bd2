package cortado.record;

import java.util.HexFormat;

/** Notes the classes that the program defines. On request it refuses them, as a module does. */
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

    @Before(type = LOADER, methods = "postDefineClass")
    public static void define(Object loader, Class<?> type) {
        Log.note("define", type.getName());
    }

    @Before(type = LOOKUP, methods = {"defineClass", "defineHiddenClass", "defineHiddenClassWithClassData"})
    public static void defineBytes(Object lookup, byte[] bytes) {
        admit();
        if (bytes != null && Log.isListening()) {
            Log.note("define-bytes", HexFormat.of().formatHex(bytes));
        }
    }
}
