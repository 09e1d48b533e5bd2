package cortado.record;

import java.io.Serializable;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/** Notes the classes that the program finds by name, inspects, allocates, serializes and makes. */
public final class ClassHooks {
    private static final String CLASS = "java/lang/Class";
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
    private static final String METAFACTORY = "java/lang/invoke/LambdaMetafactory";

    /** Where the arguments of {@code altMetafactory} have the flags. The count of markers and the markers follow. */
    private static final int FLAGS_INDEX = 3;

    private ClassHooks() {}

    @Before(type = CLASS, methods = "forName")
    public static void find(String name) {
        Log.note("class", name);
    }

    @Before(type = CLASS, methods = "forName")
    public static void findInModule(Module module, String name) {
        find(name);
    }

    /** A {@code Package} finds the class with its annotations in this way. */
    @Before(type = "java/lang/ClassLoader", methods = "loadClass")
    public static void loadInModule(Object loader, Module module, String name) {
        find(name);
    }

    /** The JVM calls this too, to resolve a reference. Only the instruction at the call site tells the two apart. */
    @Before(type = "java/lang/ClassLoader", methods = "loadClass")
    public static void load(Object loader, String name) {
        StackFrame site = Log.isListening() ? Log.callSite() : null;
        if (site == null) {
            return;
        }
        if (site.getDeclaringClass().isHidden() || isReflectiveCall(site)) {
            find(name);
        } else if (!site.isNativeMethod()) {
            Log.note("load", name, site.getClassName(), site.getMethodName(), String.valueOf(site.getByteCodeIndex()));
        }
    }

    private static boolean isReflectiveCall(StackFrame site) {
        return site.getClassName().startsWith("java.lang.invoke.DirectMethodHandle$Holder")
                || site.getClassName().startsWith("jdk.internal.reflect.") && site.getMethodName().equals("invoke0");
    }

    @Before(type = CLASS, methods = {
        "getConstructor", "getConstructors", "getDeclaredConstructor", "getDeclaredConstructors",
        "getField", "getFields", "getDeclaredField", "getDeclaredFields",
        "getMethod", "getMethods", "getDeclaredMethod", "getDeclaredMethods",
        "getRecordComponents", "newInstance",
    })
    public static void inspect(Class<?> type) {
        if (Log.wants(type) && Log.note("type", Types.nameOf(type))) {
            Log.settle(type);
        }
    }

    @Before(type = LOOKUP, methods = "ensureInitialized")
    public static void initialize(Object lookup, Class<?> type) {
        inspect(type);
    }

    @Before(type = "jdk/internal/misc/Unsafe", methods = "ensureClassInitialized")
    public static void initializeUnsafely(Object unsafe, Class<?> type) {
        // The JDK initialises a class in this way before each kind of reflective access.
        if (Log.wants(type) && Log.callSite().getClassName().equals("sun.misc.Unsafe")) {
            inspect(type);
        }
    }

    @Before(type = "sun/misc/Unsafe", methods = "allocateInstance")
    public static void allocate(Object unsafe, Class<?> type) {
        Log.note("allocate", Types.nameOf(type));
    }

    @Before(type = "sun/reflect/ReflectionFactory", methods = "newConstructorForSerialization")
    public static void allocateLater(Object factory, Class<?> type) {
        allocate(factory, type);
    }

    /** A descriptor is made once, for each class and superclass that is written, read or asked about. */
    @Before(type = "java/io/ObjectStreamClass", methods = "<init>")
    public static void describe(Class<?> type) {
        if (Serializable.class.isAssignableFrom(type)) {
            Log.noteAlways("serialize", Types.nameOf(type));
        }
    }

    @Before(type = "java/lang/reflect/Proxy", methods = {"getProxyClass", "newProxyInstance"})
    public static void makeProxy(ClassLoader loader, Class<?>[] interfaces) {
        if (interfaces != null) {
            Log.note("type", Types.proxyOf(interfaces));
        }
    }

    @Before(type = "java/lang/invoke/MethodHandleProxies", methods = "asInterfaceInstance")
    public static void wrapHandle(Class<?> type) {
        Log.note("type", Types.proxyOf(type));
    }

    /** In a module, a lambda that is made at run time is an instance of a proxy class. */
    @Before(type = METAFACTORY, methods = "metafactory")
    public static void makeLambda(Object lookup, String name, MethodType factory) {
        if (factory != null) {
            Log.note("type", Types.proxyOf(factory.returnType()));
        }
    }

    @Before(type = METAFACTORY, methods = "altMetafactory")
    public static void makeMarkedLambda(Object lookup, String name, MethodType factory, Object[] arguments) {
        if (factory == null || arguments == null || arguments.length <= FLAGS_INDEX) {
            return;
        }
        List<Class<?>> interfaces = new ArrayList<>(List.of(factory.returnType()));
        boolean hasMarkers =
                arguments[FLAGS_INDEX] instanceof Integer flags && (flags & LambdaMetafactory.FLAG_MARKERS) != 0;
        for (int index = FLAGS_INDEX; hasMarkers && index < arguments.length; index++) {
            if (arguments[index] instanceof Class<?> marker && !interfaces.contains(marker)) {
                interfaces.add(marker);
            }
        }
        Log.note("type", Types.proxyOf(interfaces.toArray(new Class<?>[0])));
    }
}
