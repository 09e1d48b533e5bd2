package cortado.runtime.management;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.reflect.ClassMembers;
import cortado.runtime.reflect.Exposure;
import cortado.runtime.reflect.MethodPatch;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import javax.management.MXBean;

/**
 * One walk, at build time, over the interface of a bean and the types that an MXBean maps to open data. It knows only
 * the plain cases of the specification, and leaves the verdict on any other to the JDK.
 */
final class InterfaceWalk {
    /** How much a walk links. */
    enum Use {
        NONE,
        /** The interface's methods, and the getters of composite types. */
        READING,
        /** Also what rebuilds a composite type from open data. */
        REBUILDING,
    }

    private final Use use;

    /** The composite types that the walk is inside of. */
    private final Set<Class<?>> enclosing = new HashSet<>();

    private boolean isPlain = true;

    private InterfaceWalk(Use use) {
        this.use = use;
    }

    /** Whether the server is sure to accept the interface. */
    static boolean isCompliant(Class<?> type) {
        InterfaceWalk walk = new InterfaceWalk(Use.NONE);
        walk.visitInterface(type);
        return walk.isPlain;
    }

    static void link(Class<?> type, Use use) {
        new InterfaceWalk(use).visitInterface(type);
    }

    static boolean isMxBean(Class<?> type) {
        if (!type.isInterface() || !Modifier.isPublic(type.getModifiers())) {
            return false;
        }
        MXBean mark = ClassPatch.of(type).isApplication() ? type.getAnnotation(MXBean.class) : null;
        return mark != null ? mark.value() : type.getName().endsWith("MXBean");
    }

    private void visitInterface(Class<?> type) {
        List<Method> methods = publicMethods(type);
        checkAttributes(methods);
        boolean hasOpenTypes = isMxBean(type);
        for (Method method : methods) {
            link(method);
            if (hasOpenTypes) {
                visitType(method.getGenericReturnType(), false);
                for (Type parameter : method.getGenericParameterTypes()) {
                    visitType(parameter, true);
                }
            }
        }
    }

    /** An attribute may have only one getter, and one type. */
    private void checkAttributes(List<Method> methods) {
        Map<String, Type> types = new HashMap<>();
        Map<String, String> getters = new HashMap<>();
        for (Method method : methods) {
            String name = method.getName();
            if (isGetter(method) || isSetter(method)) {
                String attribute = name.substring(name.startsWith("is") ? 2 : 3);
                Type type = isGetter(method) ? method.getGenericReturnType() : method.getGenericParameterTypes()[0];
                isPlain &= types.getOrDefault(attribute, type).equals(type);
                types.put(attribute, type);
                if (isGetter(method)) {
                    isPlain &= getters.getOrDefault(attribute, name).equals(name);
                    getters.put(attribute, name);
                }
            }
        }
    }

    private void visitType(Type type, boolean isParameter) {
        if (type instanceof GenericArrayType array) {
            visitType(array.getGenericComponentType(), isParameter);
        } else if (type instanceof ParameterizedType generic) {
            Type raw = generic.getRawType();
            isPlain &= raw == List.class || raw == Set.class || raw == SortedSet.class || raw == Map.class
                    || raw == SortedMap.class;
            for (Type argument : generic.getActualTypeArguments()) {
                visitType(argument, isParameter);
            }
        } else if (!(type instanceof Class<?> plain)) {
            isPlain = false;
        } else if (plain.isArray()) {
            visitType(plain.getComponentType(), isParameter);
        } else if (!plain.isPrimitive() && !plain.isEnum() && !isOpenAlready(plain) && !isMxBean(plain)) {
            // Whether the server can rebuild such a parameter is for the JDK to say.
            isPlain &= !isParameter;
            visitComposite(plain);
        }
    }

    private static boolean isOpenAlready(Class<?> type) {
        return OpenClasses.find(type.getName()) != null;
    }

    private void visitComposite(Class<?> type) {
        if (!enclosing.add(type)) {
            isPlain = false;
            return;
        }
        List<Method> methods = publicMethods(type);
        checkAttributes(methods);
        Set<String> components = new HashSet<>();
        for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            components.add(component.getName());
        }
        boolean hasItems = false;
        for (Method method : methods) {
            String name = method.getName();
            boolean isItem = isGetter(method) || components.contains(name) && method.getParameterCount() == 0;
            if (isItem) {
                hasItems = true;
                visitType(method.getGenericReturnType(), false);
            }
            if (isItem || use == Use.REBUILDING && (isSetter(method) || name.equals("from"))) {
                link(method);
            }
        }
        isPlain &= hasItems;
        if (use == Use.REBUILDING) {
            Exposure.ofAll(type, Exposure.CONSTRUCTORS, false);
        }
        enclosing.remove(type);
    }

    private void link(Method method) {
        if (use != Use.NONE) {
            Exposure.ofNamed(method.getDeclaringClass(), Exposure.METHODS, false, method.getName());
        }
    }

    /** Without those of {@code Object}. Unlike {@code getMethods}, this links the code of none. */
    private static List<Method> publicMethods(Class<?> type) {
        Exposure.list(type, Exposure.METHODS);
        List<Method> methods = new ArrayList<>();
        for (MethodPatch listed : ClassMembers.membersOf(type).listedMethods()) {
            Method method = (Method) (Object) listed.copy();
            if (Modifier.isPublic(method.getModifiers()) && type != Object.class) {
                methods.add(method);
            }
        }
        for (Class<?> implemented : type.getInterfaces()) {
            methods.addAll(publicMethods(implemented));
        }
        if (type.getSuperclass() != null) {
            methods.addAll(publicMethods(type.getSuperclass()));
        }
        return methods;
    }

    private static boolean isGetter(Method method) {
        String name = method.getName();
        return method.getParameterCount() == 0 && method.getReturnType() != void.class
                && (name.startsWith("get") && name.length() > 3
                        || name.startsWith("is") && name.length() > 2 && method.getReturnType() == boolean.class);
    }

    private static boolean isSetter(Method method) {
        return method.getName().startsWith("set") && method.getParameterCount() == 1;
    }
}
