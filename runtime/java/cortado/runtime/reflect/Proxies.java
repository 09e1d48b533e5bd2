package cortado.runtime.reflect;

import cortado.runtime.NotLinked;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.Objects;

/** Finds the proxy classes that the compiler has written, and takes their calls to the handlers. */
public final class Proxies {
    private Proxies() {}

    /** What each method of a proxy class does. */
    static Object call(ProxyPatch proxy, Method method, Object[] arguments) throws Throwable {
        try {
            return proxy.h.invoke(proxy, method, arguments);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            for (Class<?> declared : method.getExceptionTypes()) {
                if (declared.isInstance(checked)) {
                    throw checked;
                }
            }
            throw new UndeclaredThrowableException(checked);
        }
    }

    static Object instantiate(Class<?> type, InvocationHandler handler) {
        try {
            ProxyPatch proxy = (ProxyPatch) ClassMembers.membersOf(type).allocate();
            proxy.h = handler;
            return proxy;
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    static Class<?> require(Class<?>[] interfaces) {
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
        return find(interfaces);
    }

    @BuildTime("proxyClass")
    private static Class<?> find(Class<?>[] interfaces) {
        Class<?> type = interfaces.length == 0 ? Proxy.class : interfaces[0];
        while ((type = ((Links) (Object) type).nextProxy) != null) {
            if (Arrays.equals(type.getInterfaces(), interfaces)) {
                return type;
            }
        }
        StringBuilder names = new StringBuilder();
        for (Class<?> implemented : interfaces) {
            names.append(names.isEmpty() ? "" : "&").append(implemented.getName());
        }
        throw NotLinked.reflection("a proxy class for " + names + " was", names.toString());
    }

    @Patch("java/lang/Class")
    static final class Links {
        /** From an interface, this leads through the proxy classes whose first interface it is. */
        Class<?> nextProxy;
    }

    @Patch("java/lang/reflect/Proxy")
    static final class ProxyPatch {
        @Alias
        InvocationHandler h;

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
            Demands.proxies();
            return require(interfaces);
        }

        @Replace
        static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
            Objects.requireNonNull(handler);
            return instantiate(getProxyClass(loader, interfaces), handler);
        }

        @Replace
        static boolean isProxyClass(Class<?> type) {
            return type.getSuperclass() == Proxy.class && type.isHidden();
        }

        @Replace
        static Object invokeDefault(Object proxy, Method method, Object[] arguments, Class<?> caller) throws Throwable {
            if (!isProxyClass(proxy.getClass()) || !method.getDeclaringClass().isInstance(proxy)) {
                throw new IllegalArgumentException("'proxy' is not a proxy instance for " + method);
            }
            if (!method.isDefault()) {
                throw new IllegalArgumentException("\"" + method + "\" is not a default method");
            }
            ExecutablePatch.of(method).checkArguments(arguments);
            return ExecutablePatch.of(method).specialInvoker().invoke(proxy, arguments);
        }
    }
}
