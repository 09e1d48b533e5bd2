package cortado.runtime.reflect;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;

/** Checks what {@code newInstance} is asked for, and calls the code that the compiler wrote for the constructor. */
@Patch("java/lang/reflect/Constructor")
public final class ConstructorPatch extends ExecutablePatch {
    private static final int ENUM = 0x4000;

    @Alias
    private ConstructorPatch root;

    @Alias
    private Contract constructorAccessor;

    @Alias
    public ConstructorPatch(
            Class<?> holder,
            Class<?>[] parameters,
            Class<?>[] thrown,
            int modifiers,
            int slot,
            String signature,
            byte[] annotations,
            byte[] parameterAnnotations) {}

    @Override
    public ExecutablePatch original() {
        return root == null ? this : root;
    }

    @Alias
    @Override
    public native Class<?>[] getSharedParameterTypes();

    @Alias
    public native ConstructorPatch copy();

    @Alias
    native Object newInstanceWithCaller(Object[] arguments, boolean checksAccess, Class<?> caller)
            throws ReflectiveOperationException;

    @Replace
    @Cache
    private Contract acquireConstructorAccessor() {
        if ((executable().getDeclaringClass().getModifiers() & ENUM) != 0) {
            throw new IllegalArgumentException("Cannot reflectively create enum objects");
        }
        return constructorAccessor = new Accessor(this);
    }

    /** A copy that makes instances of a subclass, on which it runs no other constructor than this. */
    ConstructorPatch forSubclass(Class<?> subclass) {
        ConstructorPatch copy = ((ConstructorPatch) original()).copy();
        copy.constructorAccessor = new SubclassAccessor(this, subclass);
        ((Constructor<?>) copy.executable()).setAccessible(true);
        return copy;
    }

    @Patch("jdk/internal/reflect/ConstructorAccessor")
    interface Contract {
        @Alias
        Object newInstance(Object[] arguments) throws ReflectiveOperationException;
    }

    private static final class Accessor implements Contract {
        private final ConstructorPatch target;

        Accessor(ConstructorPatch target) {
            this.target = target;
        }

        @Override
        public Object newInstance(Object[] arguments) throws ReflectiveOperationException {
            if (Modifier.isAbstract(target.executable().getDeclaringClass().getModifiers())) {
                throw new InstantiationException();
            }
            return target.call(target.invoker(), null, arguments);
        }
    }

    private static final class SubclassAccessor implements Contract {
        private final ConstructorPatch target;
        private final Class<?> subclass;

        SubclassAccessor(ConstructorPatch target, Class<?> subclass) {
            this.target = target;
            this.subclass = subclass;
        }

        @Override
        public Object newInstance(Object[] arguments) throws ReflectiveOperationException {
            Object instance = ClassMembers.membersOf(subclass).allocate();
            if (target.executable().getDeclaringClass() != Object.class) {
                target.call(target.specialInvoker(), instance, arguments);
            }
            return instance;
        }
    }
}
