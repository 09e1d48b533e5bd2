package cortado.runtime.reflect;

import cortado.runtime.Stage;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Patch;
import java.lang.reflect.Proxy;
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

    /** No flag could ask for the proxy class that has no interfaces. */
    @Fold
    static void linkEmpty() {
        if (Stage.isBuildTime()) {
            find(Proxy.class, new Class<?>[0]);
        }
    }

    @BuildTime("proxyClass")
    private static Class<?> find(Class<?> superclass, Class<?>[] interfaces) {
        Class<?> type = interfaces.length == 0 ? superclass : interfaces[0];
        while ((type = ((Links) (Object) type).nextProxy) != null) {
            if (type.getSuperclass() == superclass && Arrays.equals(type.getInterfaces(), interfaces)) {
                return type;
            }
        }
        throw ReflectionMisses.ofProxy(interfaces);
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
