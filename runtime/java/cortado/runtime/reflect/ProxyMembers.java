package cortado.runtime.reflect;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;

/** The members of proxy classes, derived from those of their interfaces so that a module need not hold them. */
final class ProxyMembers {
    private final Class<?> proxy;
    private MethodPatch[] methods = {};

    private ProxyMembers(Class<?> proxy) {
        this.proxy = proxy;
    }

    static MethodPatch[] methodsOf(Class<?> proxy) {
        ProxyMembers members = new ProxyMembers(proxy);
        if (Proxy.isProxyClass(proxy)) {
            members.overrideMethodsOf(Object.class);
        }
        for (Class<?> implemented : proxy.getInterfaces()) {
            members.overrideMethodsOf(implemented);
        }
        return members.methods;
    }

    private void overrideMethodsOf(Class<?> type) {
        for (MethodPatch listed : ClassMembers.membersOf(type).privateGetDeclaredMethods(true)) {
            Method method = (Method) listed.executable();
            int modifiers = method.getModifiers();
            // A lambda inherits default methods, where a Proxy overrides them.
            boolean isOverridden = Proxy.isProxyClass(proxy)
                    ? (modifiers & (Modifier.STATIC | Modifier.FINAL)) == 0
                    : Modifier.isAbstract(modifiers);
            if (isOverridden && !declares(method)) {
                methods = Arrays.copyOf(methods, methods.length + 1);
                methods[methods.length - 1] = overriding(method);
            }
        }
        for (Class<?> extended : type.getInterfaces()) {
            overrideMethodsOf(extended);
        }
    }

    private boolean declares(Method method) {
        for (MethodPatch declared : methods) {
            if (declared.hasSignatureOf(method)) {
                return true;
            }
        }
        return false;
    }

    private MethodPatch overriding(Method method) {
        MethodPatch own = new MethodPatch(proxy, method.getName(), method.getParameterTypes(), method.getReturnType(),
                method.getExceptionTypes(), Modifier.PUBLIC | Modifier.FINAL, 0, null, null, null, null);
        own.invoker = ExecutablePatch.of(method).grantedInvoker();
        return own;
    }

    static ConstructorPatch[] constructorsOf(Class<?> proxy) {
        if (!Proxy.isProxyClass(proxy)) {
            return new ConstructorPatch[0];
        }
        Class<?>[] parameters = {InvocationHandler.class};
        ConstructorPatch constructor =
                new ConstructorPatch(proxy, parameters, new Class<?>[0], Modifier.PUBLIC, 0, null, null, null);
        constructor.invoker = new Invoker() {
            @Override
            public Object invoke(Object receiver, Object[] arguments) {
                return Proxies.instantiate(proxy, (InvocationHandler) arguments[0]);
            }
        };
        return new ConstructorPatch[] {constructor};
    }
}
