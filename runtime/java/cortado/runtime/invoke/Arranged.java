package cortado.runtime.invoke;

import cortado.runtime.link.Frozen;
import java.lang.invoke.MethodType;

/** Picks the target's arguments from its own and from constants, which inserts, drops and permutes them. */
final class Arranged extends Handle {
    private final Handle target;
    /** For each of the target's parameters, the index of an argument, or the complement of that of a constant. */
    @Frozen
    private final int[] sources;
    @Frozen
    private final Object[] constants;

    Arranged(MethodType type, Handle target, int[] sources, Object... constants) {
        super(type, null);
        this.target = target;
        this.sources = sources;
        this.constants = constants;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        Object[] picked = new Object[sources.length];
        for (int index = 0; index < picked.length; index++) {
            picked[index] = sources[index] < 0 ? constants[~sources[index]] : arguments[sources[index]];
        }
        return target.apply(picked);
    }
}
