package cortado.runtime.invoke;

import cortado.runtime.link.Inline;
import cortado.runtime.reflect.ClassMembers;
import cortado.runtime.reflect.ConstructorPatch;
import cortado.runtime.reflect.ExecutablePatch;
import cortado.runtime.reflect.Exposure;
import cortado.runtime.reflect.FieldPatch;
import cortado.runtime.reflect.MethodPatch;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Finds a member by name and type among those that are listed, as the JVM resolves a reference. */
final class Resolution {
    private Resolution() {}

    static Method method(Class<?> holder, String name, MethodType type, boolean isStatic)
            throws NoSuchMethodException, IllegalAccessException {
        Method method = null;
        for (Class<?> above = holder; above != null && method == null; above = above.getSuperclass()) {
            method = declared(above, name, type);
        }
        method = method != null ? method : inInterfaces(holder, name, type, null);
        method = method != null || !holder.isInterface() ? method : declared(Object.class, name, type);
        if (method != null && Modifier.isStatic(method.getModifiers()) == isStatic) {
            return method;
        }
        String problem = "no such method: " + holder.getName() + "." + name + type + "/invoke"
                + (isStatic ? "Static" : holder.isInterface() ? "Interface" : "Virtual");
        if (method == null) {
            throw new NoSuchMethodException(problem);
        }
        throw new IllegalAccessException(problem);
    }

    /** A maximally specific superinterface method, counting the one found so far. A default method is preferred. */
    private static Method inInterfaces(Class<?> holder, String name, MethodType type, Method found) {
        for (Class<?> above = holder; above != null; above = above.getSuperclass()) {
            for (Class<?> implemented : above.getInterfaces()) {
                Method method = declared(implemented, name, type);
                if (method == null || (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) != 0) {
                    found = inInterfaces(implemented, name, type, found);
                } else if (found == null || isPreferred(method, found)) {
                    found = method;
                }
            }
        }
        return found;
    }

    private static boolean isPreferred(Method method, Method other) {
        Class<?> holder = method.getDeclaringClass();
        return other.getDeclaringClass().isAssignableFrom(holder)
                || method.isDefault() && !holder.isAssignableFrom(other.getDeclaringClass());
    }

    /** What {@code invokespecial} in {@code caller} runs when it names {@code holder} (JVMS 6.5). */
    @Inline
    static Method special(Class<?> holder, Method resolved, Class<?> caller) throws IllegalAccessException {
        if (holder.isInterface() || holder == caller || holder == caller.getSuperclass()) {
            return resolved;
        }
        Exposure.ofNamed(caller, Exposure.METHODS, true, resolved.getName());
        return holder.isAssignableFrom(caller) ? inherited(caller.getSuperclass(), resolved) : resolved;
    }

    private static Method inherited(Class<?> start, Method resolved) throws IllegalAccessException {
        MethodType type = MethodType.methodType(resolved.getReturnType(), resolved.getParameterTypes());
        try {
            return start == null ? resolved : method(start, resolved.getName(), type, false);
        } catch (NoSuchMethodException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static Method declared(Class<?> holder, String name, MethodType type) {
        for (MethodPatch listed : ClassMembers.membersOf(holder).listedMethods()) {
            Method method = (Method) listed.executable();
            if (method.getName().equals(name) && method.getReturnType() == type.returnType() && takes(listed, type)) {
                return method;
            }
        }
        return null;
    }

    static Constructor<?> constructor(Class<?> holder, MethodType type) throws NoSuchMethodException {
        for (ConstructorPatch listed : ClassMembers.membersOf(holder).listedConstructors()) {
            if (type.returnType() == void.class && takes(listed, type)) {
                return (Constructor<?>) listed.executable();
            }
        }
        throw new NoSuchMethodException("no such constructor: " + holder.getName() + ".<init>" + type);
    }

    private static boolean takes(ExecutablePatch code, MethodType type) {
        return Arrays.equals(code.getSharedParameterTypes(), type.parameterArray());
    }

    @Inline
    static Field field(Class<?> holder, String name, Class<?> type, boolean isStatic)
            throws ReflectiveOperationException {
        return checked(field(holder, name), holder, name, type, isStatic);
    }

    private static Field checked(Field field, Class<?> holder, String name, Class<?> type, boolean isStatic)
            throws ReflectiveOperationException {
        boolean exists = field != null && field.getType() == type;
        if (exists && Modifier.isStatic(field.getModifiers()) == isStatic) {
            return field;
        }
        String problem = "no such field: " + holder.getName() + "." + name + "/" + type.getName();
        throw exists ? new IllegalAccessException(problem) : new NoSuchFieldException(problem);
    }

    /** Null if there is none. */
    @Inline
    static Field field(Class<?> holder, String name) {
        Exposure.ofNamed(holder, Exposure.FIELDS, true, name);
        return listedField(holder, name);
    }

    private static Field listedField(Class<?> holder, String name) {
        for (FieldPatch listed : ClassMembers.membersOf(holder).listedFields()) {
            if (listed.field().getName().equals(name)) {
                return listed.field();
            }
        }
        for (Class<?> implemented : holder.getInterfaces()) {
            Field constant = listedField(implemented, name);
            if (constant != null) {
                return constant;
            }
        }
        return holder.getSuperclass() == null ? null : listedField(holder.getSuperclass(), name);
    }
}
