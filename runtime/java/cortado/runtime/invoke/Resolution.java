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
            throws ReflectiveOperationException {
        Method method = null;
        for (Class<?> above = holder; above != null && method == null; above = above.getSuperclass()) {
            method = declared(above, name, type);
        }
        method = method != null ? method : inInterfaces(holder, name, type);
        method = method != null || !holder.isInterface() ? method : declared(Object.class, name, type);
        if (method != null && Modifier.isStatic(method.getModifiers()) == isStatic) {
            return method;
        }
        String problem = "no such method: " + holder.getName() + "." + name + type + "/invoke"
                + (isStatic ? "Static" : holder.isInterface() ? "Interface" : "Virtual");
        throw method == null ? new NoSuchMethodException(problem) : new IllegalAccessException(problem);
    }

    private static Method inInterfaces(Class<?> holder, String name, MethodType type) {
        for (Class<?> above = holder; above != null; above = above.getSuperclass()) {
            for (Class<?> implemented : above.getInterfaces()) {
                Method method = declared(implemented, name, type);
                boolean isInherited = method != null && !Modifier.isStatic(method.getModifiers());
                if (isInherited || (method = inInterfaces(implemented, name, type)) != null) {
                    return method;
                }
            }
        }
        return null;
    }

    private static Method declared(Class<?> holder, String name, MethodType type) {
        for (MethodPatch listed : ClassMembers.membersOf(holder).privateGetDeclaredMethods(false)) {
            Method method = (Method) listed.executable();
            if (method.getName().equals(name) && method.getReturnType() == type.returnType() && takes(listed, type)) {
                return method;
            }
        }
        return null;
    }

    static Constructor<?> constructor(Class<?> holder, MethodType type) throws NoSuchMethodException {
        for (ConstructorPatch listed : ClassMembers.membersOf(holder).privateGetDeclaredConstructors(false)) {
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
        for (FieldPatch listed : ClassMembers.membersOf(holder).privateGetDeclaredFields(false)) {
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
