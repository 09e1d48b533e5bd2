package cortado.runtime.reflect;

import cortado.runtime.NotLinked;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Patch;
import java.util.Arrays;

/** Finds the proxy classes that the compiler has written, each of which calls its superclass's {@code dispatch}. */
public final class ProxyClasses {
    private ProxyClasses() {}

    public static Class<?> require(Class<?> superclass, Class<?>... interfaces) {
        for (int index = 0; index < interfaces.length; index++) {
            if (!interfaces[index].isInterface()) {
                throw new IllegalArgumentException(interfaces[index].getName() + " is not an interface");
            }
            for (int earlier = 0; earlier < index; earlier++) {
                if (interfaces[earlier] == interfaces[index]) {
                    throw new IllegalArgumentException("repeated interface: " + interfaces[index].getName());
                }
            }
        }
        return find(superclass, interfaces);
    }

    @BuildTime("proxyClass")
    private static Class<?> find(Class<?> superclass, Class<?>[] interfaces) {
        Class<?> type = interfaces.length == 0 ? superclass : interfaces[0];
        while ((type = ((Links) (Object) type).nextProxy) != null) {
            if (type.getSuperclass() == superclass && Arrays.equals(type.getInterfaces(), interfaces)) {
                return type;
            }
        }
        StringBuilder names = new StringBuilder();
        for (Class<?> implemented : interfaces) {
            names.append(names.isEmpty() ? "" : "&").append(implemented.getName());
        }
        throw NotLinked.reflection("a proxy class for " + names + " was", names.toString());
    }

    /** An instance whose fields are all zero. */
    public static Object allocate(Class<?> proxy) {
        try {
            return ClassMembers.membersOf(proxy).allocate();
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Patch("java/lang/Class")
    static final class Links {
        /** From an interface, this leads through the proxy classes whose first interface it is. */
        Class<?> nextProxy;
    }
}
