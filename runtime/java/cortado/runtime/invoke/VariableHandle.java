package cortado.runtime.invoke;

import cortado.runtime.Stage;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;

/** The superclass of the {@code VarHandle}s that the compiler writes, one class for each variable. */
public abstract class VariableHandle extends VarHandlePatch {
    final Class<?>[] coordinates;
    final boolean isReadOnly;
    private final Class<?> type;

    VariableHandle(Class<?> type, boolean isReadOnly, Class<?>... coordinates) {
        super(null);
        this.type = type;
        this.isReadOnly = isReadOnly;
        this.coordinates = coordinates;
    }

    /** Null if there is no such field. */
    @BuildTime("fieldHandle")
    public static VarHandle ofField(Class<?> holder, String name, boolean isUnsafe) {
        Field field = Resolution.field(holder, name);
        if (field == null) {
            return null;
        }
        return new ReflectedVariable(isUnsafe ? field.getDeclaringClass() : holder, field, isUnsafe).handle();
    }

    public static VarHandle ofField(Field field, boolean isUnsafe) {
        return Stage.isBuildTime() && !(isUnsafe && Modifier.isStatic(field.getModifiers()))
                ? ofField(field.getDeclaringClass(), field.getName(), isUnsafe)
                : new ReflectedVariable(field.getDeclaringClass(), field, isUnsafe).handle();
    }

    @BuildTime("elementHandle")
    static VarHandle ofElements(Class<?> arrayType) {
        return new ReflectedVariable(arrayType).handle();
    }

    /** The compiler can make these only for constants, so each case has its own. */
    @Inline
    static VarHandle ofView(Class<?> container, Class<?> element, boolean isBigEndian) {
        return isBigEndian ? viewAs(container, element, true) : viewAs(container, element, false);
    }

    @Inline
    private static VarHandle viewAs(Class<?> container, Class<?> element, boolean isBigEndian) {
        return element == short.class ? view(container, short.class, isBigEndian)
                : element == char.class ? view(container, char.class, isBigEndian)
                : element == int.class ? view(container, int.class, isBigEndian)
                : element == long.class ? view(container, long.class, isBigEndian)
                : element == float.class ? view(container, float.class, isBigEndian)
                : view(container, double.class, isBigEndian);
    }

    @Fold
    @BuildTime("viewHandle")
    private static native VarHandle view(Class<?> container, Class<?> element, boolean isBigEndian);

    /** The array starts with the coordinates. */
    Object load(Object[] place) {
        VarHandle self = withInvokeBehavior();
        int count = coordinates.length;
        return count == 0 ? self.get() : count == 1 ? self.get(place[0]) : self.get(place[0], place[1]);
    }

    void store(Object[] place, Object value) {
        switch (coordinates.length) {
            case 0 -> withInvokeBehavior().set(value);
            case 1 -> withInvokeBehavior().set(place[0], value);
            default -> withInvokeBehavior().set(place[0], place[1], value);
        }
    }

    public Handle toMethodHandle(VarHandle.AccessMode mode) {
        int number = AccessModes.number(mode);
        return new Computed(AccessModes.typeOf(this, number), arguments -> AccessModes.access(this, number, arguments));
    }

    public Class<?> varType() {
        return type;
    }

    public List<Class<?>> coordinateTypes() {
        return List.of(coordinates);
    }

    public VarHandle withInvokeExactBehavior() {
        return new ExactVariable(this).handle();
    }

    public VarHandle withInvokeBehavior() {
        return handle();
    }

    @Inline
    final VarHandle handle() {
        return (VarHandle) (Object) this;
    }

    @Cold
    static void wrongType() {
        throw new WrongMethodTypeException("the call does not fit the type of the VarHandle");
    }

    @Cold
    static void unsupportedMode() {
        throw new UnsupportedOperationException();
    }
}
