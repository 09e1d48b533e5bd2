package cortado.runtime.invoke;

import cortado.runtime.Unsupported;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cold;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.util.List;

/** The superclass of the {@code VarHandle}s that the compiler writes, one class for each variable. */
public abstract class VariableHandle extends VarHandlePatch {
    private Class<?>[] coordinates;
    private Class<?> type;

    private VariableHandle() {}

    /** Null if there is no such field. */
    @BuildTime("fieldHandle")
    public static VarHandle ofField(Class<?> holder, String name, boolean writesFinal) {
        throw notConstant();
    }

    @BuildTime("elementHandle")
    static VarHandle ofElements(Class<?> arrayType) {
        throw notConstant();
    }

    @BuildTime("viewHandle")
    static VarHandle ofView(Class<?> container, Class<?> element, boolean isBigEndian) {
        throw notConstant();
    }

    private static RuntimeException notConstant() {
        return Unsupported.feature("a VarHandle or field offset whose class and name are not constants");
    }

    public Class<?> varType() {
        return type;
    }

    public List<Class<?>> coordinateTypes() {
        return List.of(coordinates);
    }

    /** A call that is not exact is converted all the same. */
    public VarHandle withInvokeExactBehavior() {
        return withInvokeBehavior();
    }

    public VarHandle withInvokeBehavior() {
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
