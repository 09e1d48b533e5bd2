package cortado.runtime.invoke;

import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Objects;

/** The handler of a proxy that {@code MethodHandleProxies} makes, whose abstract methods call a handle. */
final class HandleWrapper implements InvocationHandler {
    private final Class<?> type;
    private final Handle target;

    HandleWrapper(Class<?> type, Handle target) {
        this.type = type;
        this.target = Objects.requireNonNull(target);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        if (method.getDeclaringClass() != Object.class) {
            MethodType called = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            return target.call(called, arguments == null ? new Object[0] : arguments);
        }
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> proxy.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(proxy));
        };
    }

    static HandleWrapper of(Object wrapper) {
        if (!ProxiesPatch.isWrapperInstance(wrapper)) {
            throw new IllegalArgumentException("not a wrapper instance: " + wrapper);
        }
        return (HandleWrapper) Proxy.getInvocationHandler(wrapper);
    }

    Class<?> type() {
        return type;
    }

    Handle target() {
        return target;
    }

    @Patch("java/lang/invoke/MethodHandleProxies")
    static final class ProxiesPatch {
        @Replace("<clinit>")
        @Jdk(since = 22)
        static void initialize() {}

        @Replace
        static Object asInterfaceInstance(Class<?> type, Handle target) {
            if (!type.isInterface() || !Modifier.isPublic(type.getModifiers())) {
                throw new IllegalArgumentException("not a public interface: " + type.getName());
            }
            return Proxy.newProxyInstance(null, new Class<?>[] {type}, new HandleWrapper(type, target));
        }

        @Replace
        static boolean isWrapperInstance(Object object) {
            return object != null
                    && Proxy.isProxyClass(object.getClass())
                    && Proxy.getInvocationHandler(object) instanceof HandleWrapper;
        }

        @Replace
        static Handle wrapperInstanceTarget(Object wrapper) {
            return of(wrapper).target();
        }

        @Replace
        static Class<?> wrapperInstanceType(Object wrapper) {
            return of(wrapper).type();
        }
    }
}
