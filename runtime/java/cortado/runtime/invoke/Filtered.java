package cortado.runtime.invoke;

import java.lang.invoke.MethodType;
import java.util.Arrays;

/** Passes some arguments to a filter, and puts its result, unless void, in front of them or in their place. */
final class Filtered extends Handle {
    private final Handle target;
    private final Handle filter;
    private final int position;
    /** How many of the filter's arguments the target does not get. */
    private final int consumed;

    Filtered(Handle target, int position, Handle filter, boolean keepsArguments) {
        super(typeOf(target.type, position, filter.type, keepsArguments), null);
        this.target = target;
        this.filter = filter;
        this.position = position;
        consumed = keepsArguments ? 0 : filter.type.parameterCount();
    }

    private static MethodType typeOf(MethodType target, int position, MethodType filter, boolean keepsArguments) {
        MethodType rest = target.dropParameterTypes(position, position + (filter.returnType() == void.class ? 0 : 1));
        return keepsArguments ? rest : rest.insertParameterTypes(position, filter.parameterArray());
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        Object result = filter.apply(Arrays.copyOfRange(arguments, position, position + filter.type.parameterCount()));
        Object[] inserted = filter.type.returnType() == void.class ? new Object[0] : new Object[] {result};
        return target.apply(Combinators.splice(arguments, position, consumed, inserted));
    }
}
