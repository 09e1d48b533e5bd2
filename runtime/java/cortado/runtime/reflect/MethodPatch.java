package cortado.runtime.reflect;

import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** Checks the receiver of {@code invoke}, and calls the code that the compiler wrote for the method. */
@Patch("java/lang/reflect/Method")
public final class MethodPatch extends ExecutablePatch {
    @Alias
    private MethodPatch root;

    @Alias
    private Contract methodAccessor;

    @Alias
    MethodPatch(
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

    /** The compiler has answered every question for a caller. */
    @Replace
    @Jdk(since = 18)
    private boolean isCallerSensitive() {
        return false;
    }

    @Replace
    @Cache
    private Contract acquireMethodAccessor() {
        return methodAccessor = new Accessor(this);
    }

    @Patch("jdk/internal/reflect/MethodAccessor")
    interface Contract {
        @Alias
        Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException;
    }

    private static final class Accessor implements Contract {
        private final MethodPatch target;

        Accessor(MethodPatch target) {
            this.target = target;
        }

        @Override
        public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
            Executable method = target.executable();
            if (Modifier.isStatic(method.getModifiers())) {
                return target.call(target.invoker(), null, arguments);
            }
            if (!method.getDeclaringClass().isInstance(Objects.requireNonNull(receiver))) {
                throw new IllegalArgumentException(Release.feature() < 22
                        ? "object is not an instance of declaring class"
                        : "object of type " + receiver.getClass().getName() + " is not an instance of "
                                + method.getDeclaringClass().getName());
            }
            return target.call(target.invoker(), receiver, arguments);
        }
    }
}
