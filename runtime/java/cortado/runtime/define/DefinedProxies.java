package cortado.runtime.define;

import cortado.runtime.link.Cold;
import cortado.runtime.reflect.ClassMembers;
import cortado.runtime.reflect.Exposure;
import cortado.runtime.reflect.MethodPatch;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;

/** Defines the proxy classes that the compiler could not write, since one of their interfaces is a defined one. */
@Cold
final class DefinedProxies {
    private static int count;

    private DefinedProxies() {}

    /** Null if all the interfaces are compiled. */
    static Class<?> find(Class<?>[] interfaces) {
        for (Class<?> implemented : interfaces) {
            DefinedClass host = DefinedClass.of(implemented);
            if (host != null) {
                return find(host, interfaces);
            }
        }
        return null;
    }

    /** The first defined interface keeps the class, so that both can be collected with their loader. */
    private static Class<?> find(DefinedClass host, Class<?>[] interfaces) {
        host.proxies = host.proxies != null ? host.proxies : new ArrayList<>();
        for (Class<?> proxy : host.proxies) {
            if (Arrays.equals(proxy.getInterfaces(), interfaces)) {
                return proxy;
            }
        }
        Class<?> proxy = define(host, interfaces.clone());
        host.proxies.add(proxy);
        return proxy;
    }

    private static Class<?> define(DefinedClass host, Class<?>[] interfaces) {
        for (Class<?> implemented : interfaces) {
            Definitions.requireExtensible(implemented);
        }
        String name = "jdk.proxy1.$Proxy" + count++;
        Header header = new Header(name, Modifier.PUBLIC | Modifier.FINAL, Proxy.class, interfaces);
        DefinedClass type = new DefinedClass(Origin.beside(host.mirror, false), null, header);
        Mirror.mirrorOf(type.mirror).forwardsCalls = true;
        // These constants have the compiler list the methods that every proxy and annotation has.
        Exposure.ofNamed(Object.class, Exposure.METHODS, false, "equals");
        Exposure.ofNamed(Object.class, Exposure.METHODS, false, "hashCode");
        Exposure.ofNamed(Object.class, Exposure.METHODS, false, "toString");
        Exposure.ofAll(Annotation.class, Exposure.METHODS, false);
        forwardMethodsOf(Object.class, type);
        for (Class<?> above : type.supertypes) {
            if (above.isInterface() && above != Serializable.class) {
                Exposure.requireListed(above, Exposure.METHODS, false, null);
                forwardMethodsOf(above, type);
            }
        }
        return type.mirror;
    }

    private static void forwardMethodsOf(Class<?> holder, DefinedClass proxy) {
        for (MethodPatch root : ClassMembers.membersOf(holder).listedMethods()) {
            Method method = (Method) root.copy().executable();
            if ((method.getModifiers() & (Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL)) == Modifier.PUBLIC) {
                int flags = Modifier.PUBLIC | Modifier.FINAL;
                proxy.declare(new BoxedCallee(proxy.mirror, flags, method.getName(), descriptorOf(method),
                        arguments -> forward(method, arguments)));
            }
        }
    }

    private static String descriptorOf(Method method) {
        StringBuilder descriptor = new StringBuilder("(");
        for (Class<?> parameter : method.getParameterTypes()) {
            descriptor.append(parameter.descriptorString());
        }
        return descriptor.append(')').append(method.getReturnType().descriptorString()).toString();
    }

    private static Object forward(Method method, Object[] arguments) throws Throwable {
        Object[] rest = arguments.length == 1 ? null : Arrays.copyOfRange(arguments, 1, arguments.length);
        Object result = ((ReflectionPatches.ProxyPatch) arguments[0]).dispatch(method, rest);
        Class<?> type = method.getReturnType();
        if (type != void.class) {
            // A box is not widened.
            Class<?> wanted = type.isPrimitive() ? Boxing.box(0, type.descriptorString().charAt(0)).getClass() : type;
            LinkedOperations.checkCast(result, wanted);
        }
        return result;
    }
}
