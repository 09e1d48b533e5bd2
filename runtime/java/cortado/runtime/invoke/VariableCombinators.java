package cortado.runtime.invoke;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.List;

/** Refuses the combinators of {@code VarHandle}s, which the JDK builds from lambda forms. */
@Patch("java/lang/invoke/MethodHandles")
@Jdk(since = 21)
final class VariableCombinators {
    private static UnsupportedOperationException refusal() {
        return Unsupported.feature("adapting the value or the coordinates of a VarHandle");
    }

    @Replace
    static VarHandle filterValue(VarHandle target, MethodHandle toTarget, MethodHandle fromTarget) {
        throw refusal();
    }

    @Replace
    static VarHandle filterCoordinates(VarHandle target, int position, MethodHandle[] filters) {
        throw refusal();
    }

    @Replace
    static VarHandle insertCoordinates(VarHandle target, int position, Object[] values) {
        throw refusal();
    }

    @Replace
    static VarHandle permuteCoordinates(VarHandle target, List<Class<?>> coordinates, int[] order) {
        throw refusal();
    }

    @Replace
    static VarHandle collectCoordinates(VarHandle target, int position, MethodHandle filter) {
        throw refusal();
    }

    @Replace
    static VarHandle dropCoordinates(VarHandle target, int position, Class<?>[] types) {
        throw refusal();
    }
}
