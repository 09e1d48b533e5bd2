package cortado.runtime.reflect;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * {@code java.beans} and JMX call the methods that their input names with the access of the class path. For that the
 * JDK defines a class at run time.
 */
@Patch("sun/reflect/misc/MethodUtil")
final class MethodUtilPatch {
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static Object invoke(Method method, Object receiver, Object[] arguments)
            throws IllegalAccessException, InvocationTargetException {
        Class<?> holder = method.getDeclaringClass();
        String name = holder.getName();
        if (holder == Method.class || name.equals("java.security.AccessController")
                || name.startsWith("java.lang.invoke.")) {
            throw new InvocationTargetException(new UnsupportedOperationException("invocation not supported"));
        }
        if (!holder.getModule().isExported(holder.getPackageName())) {
            throw new IllegalAccessException(holder.getModule() + " does not export " + holder.getPackageName());
        }
        return method.invoke(receiver, arguments);
    }
}
