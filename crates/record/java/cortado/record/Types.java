package cortado.record;

import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;

/** Writes types as fields of events. No binary name has a semicolon, so that joins the parts of the others. */
final class Types {
    private static final String LAMBDA_MARK = "$$Lambda";

    private Types() {}

    /** A name such as {@code a.B$C[]}, or {@code proxy;INTERFACE...}, or {@code lambda;HOST;INTERFACE...}. */
    static String nameOf(Class<?> type) {
        if (type == null) {
            return null;
        }
        if (type.getSuperclass() == Proxy.class && Proxy.isProxyClass(type)) {
            return proxyOf(type.getInterfaces());
        }
        return isLambda(type) ? withInterfaces("lambda;" + hostOf(type), type.getInterfaces()) : type.getTypeName();
    }

    /** Null if no proxy can have these interfaces. */
    static String proxyOf(Class<?>... interfaces) {
        Set<Class<?>> seen = new HashSet<>();
        for (Class<?> implemented : interfaces) {
            if (implemented == null || !implemented.isInterface() || !seen.add(implemented)) {
                return null;
            }
        }
        return withInterfaces("proxy", interfaces);
    }

    /** The part of a method's descriptor in parentheses. */
    static String descriptorOf(Class<?>[] parameters) {
        StringBuilder descriptor = new StringBuilder("(");
        for (Class<?> parameter : parameters) {
            descriptor.append(parameter.descriptorString());
        }
        return descriptor.append(')').toString();
    }

    private static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.isSynthetic() && type.getName().contains(LAMBDA_MARK);
    }

    private static String hostOf(Class<?> lambda) {
        return lambda.getName().substring(0, lambda.getName().lastIndexOf(LAMBDA_MARK));
    }

    private static String withInterfaces(String start, Class<?>[] interfaces) {
        StringBuilder text = new StringBuilder(start);
        for (Class<?> implemented : interfaces) {
            text.append(';').append(implemented.getName());
        }
        return text.toString();
    }
}
