package cortado.runtime.reflect;

import cortado.runtime.Release;
import cortado.runtime.invoke.LookupPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Checks the receiver of {@code invoke}, and calls the code that the compiler wrote for the method. */
@Patch("java/lang/reflect/Method")
public final class MethodPatch extends ExecutablePatch {
    @Alias
    private MethodPatch root;

    @Alias
    public MethodPatch(
            Class<?> holder,
            String name,
            Class<?>[] parameters,
            Class<?> result,
            Class<?>[] thrown,
            int modifiers,
            int slot,
            String signature,
            byte[] annotations,
            byte[] parameterAnnotations,
            byte[] defaultValue) {}

    @Override
    public ExecutablePatch original() {
        return root == null ? this : root;
    }

    @Alias
    @Override
    public native Class<?>[] getSharedParameterTypes();

    @Alias
    public native MethodPatch copy();

    /** Whether the two have the same name and descriptor. */
    boolean hasSignatureOf(Method other) {
        Method method = (Method) executable();
        return method.getName().equals(other.getName())
                && method.getReturnType() == other.getReturnType()
                && Arrays.equals(getSharedParameterTypes(), of(other).getSharedParameterTypes());
    }

    @Alias
    @WithCaller
    native Object invoke(Object receiver, Object[] arguments);

    @Jdk(until = 17)
    Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws ReflectiveOperationException {
        return invokeFor(caller, receiver, arguments);
    }

    @Replace("invoke")
    @Jdk(since = 18)
    Object invokeWithCaller(Object receiver, Object[] arguments, Class<?> caller) throws ReflectiveOperationException {
        return invokeFor(caller, receiver, arguments);
    }

    private Object invokeFor(Class<?> caller, Object receiver, Object[] arguments) throws ReflectiveOperationException {
        Executable method = executable();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        AccessChecks.require(caller, method, isStatic ? null : receiver.getClass());
        if (!isStatic && !method.getDeclaringClass().isInstance(receiver)) {
            throw new IllegalArgumentException(Release.feature() < 22
                    ? "object is not an instance of declaring class"
                    : "object of type " + receiver.getClass().getName() + " is not an instance of "
                            + method.getDeclaringClass().getName());
        }
        Object result = call(invoker(), isStatic ? null : receiver, arguments);
        return result instanceof MethodHandles.Lookup ? ((LookupPatch) result).bindTo(caller) : result;
    }
}
