package shop;

import java.lang.reflect.Proxy;
import java.util.Arrays;

/** Adds an interface far from where it finds the others. */
public class Marks {
    public interface Marked {}

    private static Class<?> mark() {
        return Marked.class;
    }

    public static Object wrap(Object target) {
        Class<?>[] own = target.getClass().getInterfaces();
        Class<?>[] all = Arrays.copyOf(own, own.length + 1);
        all[own.length] = mark();
        return Proxy.newProxyInstance(Marks.class.getClassLoader(), all, (self, method, values) -> null);
    }
}
