package cortado.runtime.reflect;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Objects;

/** {@code java.lang.reflect.Proxy}, over the classes that the compiler has written. */
final class Proxies {
    private Proxies() {}

    static Object instantiate(Class<?> type, InvocationHandler handler) {
        ProxyPatch proxy = (ProxyPatch) ProxyClasses.allocate(type);
        proxy.h = Objects.requireNonNull(handler);
        return proxy;
    }

    private static boolean declares(Method method, Throwable thrown) {
        for (Class<?> declared : method.getExceptionTypes()) {
            if (declared.isInstance(thrown)) {
                return true;
            }
        }
        return false;
    }

    /** Whether each superinterface that has the method too declares the exception. The compiler lists those methods. */
    private static boolean allInterfacesAllow(Class<?> type, Method method, Throwable thrown) {
        for (Class<?> implemented : type.getInterfaces()) {
            for (MethodPatch listed : ClassMembers.membersOf(implemented).listedMethods()) {
                Method other = (Method) listed.executable();
                boolean isInherited = (other.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
                if (isInherited && listed.hasSignatureOf(method) && !declares(other, thrown)) {
                    return false;
                }
            }
            if (!allInterfacesAllow(implemented, method, thrown)) {
                return false;
            }
        }
        return true;
    }

    @Patch("java/lang/reflect/Proxy")
    static final class ProxyPatch {
        @Alias
        InvocationHandler h;

        @Replace("<clinit>")
        static void initialize() {}

        /** What each method of a proxy class does. */
        final Object dispatch(Method method, Object[] arguments) throws Throwable {
            try {
                return h.invoke(this, method, arguments);
            } catch (RuntimeException | Error unchecked) {
                throw unchecked;
            } catch (Throwable checked) {
                boolean isDeclared = declares(method, checked) && allInterfacesAllow(getClass(), method, checked);
                throw isDeclared ? checked : new UndeclaredThrowableException(checked);
            }
        }

        @Replace
        static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
            Demands.proxies();
            ProxyClasses.linkEmpty();
            return ProxyClasses.require(Proxy.class, interfaces);
        }

        @Replace
        static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
            return instantiate(getProxyClass(loader, interfaces), handler);
        }

        @Replace
        static boolean isProxyClass(Class<?> type) {
            return type.getSuperclass() == Proxy.class && ClassMembers.membersOf(type).forwardsCalls();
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
