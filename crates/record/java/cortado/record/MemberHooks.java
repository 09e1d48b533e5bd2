package cortado.record;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;

/** Notes the members that the program uses, or gets a handle or an offset for. Listing them needs only their class. */
public final class MemberHooks {
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
    private static final String CONSTRUCTOR = "<init>";

    private MemberHooks() {}

    @Before(type = "java/lang/reflect/Method", methods = "invoke")
    public static void call(Method method) {
        use(method);
    }

    /** {@code Class.newInstance} comes here too. */
    @Before(type = "java/lang/reflect/Constructor", methods = "newInstanceWithCaller")
    public static void construct(Constructor<?> constructor) {
        use(constructor);
    }

    @Before(type = "java/lang/reflect/Field", methods = {
        "get", "getBoolean", "getByte", "getChar", "getDouble", "getFloat", "getInt", "getLong", "getShort",
        "set", "setBoolean", "setByte", "setChar", "setDouble", "setFloat", "setInt", "setLong", "setShort",
    })
    public static void access(Field field) {
        use(field);
    }

    @Before(type = "java/lang/reflect/Proxy", methods = "invokeDefault")
    public static void callDefault(Object proxy, Method method) {
        use(method);
    }

    @Before(type = LOOKUP, methods = {
        "unreflect", "unreflectConstructor", "unreflectGetter", "unreflectSetter", "unreflectSpecial",
        "unreflectVarHandle",
    })
    public static void unreflect(Object lookup, Object member) {
        use((Member) member);
    }

    /** The field updaters come here too. */
    @Before(type = "jdk/internal/misc/Unsafe", methods = {"objectFieldOffset", "staticFieldOffset"})
    public static void locate(Object unsafe, Field field) {
        use(field);
    }

    @Before(type = LOOKUP, methods = {"findSpecial", "findStatic", "findVirtual"})
    public static void findMethod(Object lookup, Class<?> holder, String name, MethodType type) {
        if (type != null && Log.isListening()) {
            Log.note("method", Types.nameOf(holder), name, Types.descriptorOf(type.parameterArray()));
        }
    }

    /** The handle calls the method that the caller inherits, which may override the one that is named. */
    @Before(type = LOOKUP, methods = "findSpecial")
    public static void findInherited(Object lookup, Class<?> holder, String name, MethodType type, Class<?> caller) {
        if (caller != null && caller != holder && holder != null && !holder.isInterface()) {
            findMethod(lookup, caller.getSuperclass(), name, type);
        }
    }

    @Before(type = LOOKUP, methods = "unreflectSpecial")
    public static void unreflectInherited(Object lookup, Method method, Class<?> caller) {
        if (method != null) {
            MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            findInherited(lookup, method.getDeclaringClass(), method.getName(), type, caller);
        }
    }

    @Before(type = LOOKUP, methods = "findConstructor")
    public static void findConstructor(Object lookup, Class<?> holder, MethodType type) {
        findMethod(lookup, holder, CONSTRUCTOR, type);
    }

    @Before(type = LOOKUP, methods = "bind")
    public static void bind(Object lookup, Object receiver, String name, MethodType type) {
        findMethod(lookup, receiver == null ? null : receiver.getClass(), name, type);
    }

    @Before(type = LOOKUP, methods = {
        "findGetter", "findSetter", "findStaticGetter", "findStaticSetter", "findStaticVarHandle", "findVarHandle",
    })
    public static void findField(Object lookup, Class<?> holder, String name) {
        if (Log.isListening()) {
            Log.note("field", Types.nameOf(holder), name);
        }
    }

    private static void use(Member member) {
        if (Log.wants(member) && note(member)) {
            Log.settle(member);
        }
    }

    private static boolean note(Member member) {
        String holder = Types.nameOf(member.getDeclaringClass());
        if (member instanceof Executable code) {
            String name = code instanceof Method ? code.getName() : CONSTRUCTOR;
            return Log.note("method", holder, name, Types.descriptorOf(code.getParameterTypes()));
        }
        return Log.note("field", holder, member.getName());
    }
}
