package cortado.runtime.desktop;

import cortado.runtime.reflect.ClassMembers;
import cortado.runtime.reflect.Exposure;
import cortado.runtime.reflect.MethodPatch;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Links members for {@code java.beans}, which lists all methods of a class to find one. Works only at build time. */
final class BeanMembers {
    private BeanMembers() {}

    static void list(Class<?> type) {
        Exposure.list(type, Exposure.FIELDS);
        Exposure.list(type, Exposure.METHODS);
        Exposure.list(type, Exposure.CONSTRUCTORS);
        for (Class<?> implemented : type.getInterfaces()) {
            list(implemented);
        }
        if (type.getSuperclass() != null) {
            list(type.getSuperclass());
        }
    }

    static void linkMethods(Class<?> type, String... names) {
        list(type);
        for (String name : names) {
            Exposure.ofNamed(type, Exposure.METHODS, true, name);
        }
    }

    static void linkConstructors(Class<?> type) {
        list(type);
        Exposure.ofAll(type, Exposure.CONSTRUCTORS, false);
    }

    /** The public fields, getters and setters that the class itself declares. */
    static void linkProperties(Class<?> type) {
        list(type);
        Exposure.ofAll(type, Exposure.FIELDS, false);
        for (MethodPatch listed : ClassMembers.membersOf(type).listedMethods()) {
            Method method = (Method) (Object) listed;
            String name = method.getName();
            boolean isAccessor = name.startsWith("set") || method.getParameterCount() == 0
                    && (name.startsWith("get") || name.startsWith("is"));
            if (isAccessor && (method.getModifiers() & (Modifier.PUBLIC | Modifier.STATIC)) == Modifier.PUBLIC) {
                Exposure.ofNamed(type, Exposure.METHODS, false, name);
            }
        }
    }
}
