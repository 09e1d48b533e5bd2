package cortado.runtime.invoke;

import cortado.runtime.Unsupported;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The combinators that steer: exceptions, switches and loops. The JDK has checked and completed the arguments. */
final class ControlHandles {
    private ControlHandles() {}

    static Handle thrower(MethodType type) {
        return new Computed(type, arguments -> {
            throw (Throwable) arguments[0];
        });
    }

    static Handle catching(Handle target, Class<?> caught, Handle handler) {
        return new Computed(target.type, arguments -> {
            try {
                return target.apply(arguments.clone());
            } catch (Throwable thrown) {
                if (!caught.isInstance(thrown)) {
                    throw thrown;
                }
                return handler.apply(Combinators.splice(arguments, 0, 0, thrown));
            }
        });
    }

    static Handle finishing(Handle target, Handle cleanup) {
        return new Computed(target.type, arguments -> {
            Object result;
            try {
                result = target.apply(arguments.clone());
            } catch (Throwable thrown) {
                cleanUp(cleanup, thrown, Converted.zero(target.type.returnType()), arguments);
                throw thrown;
            }
            return cleanUp(cleanup, null, result, arguments);
        });
    }

    private static Object cleanUp(Handle cleanup, Throwable thrown, Object result, Object[] arguments)
            throws Throwable {
        boolean isVoid = cleanup.type.returnType() == void.class;
        Object[] outcome = isVoid ? new Object[] {thrown} : new Object[] {thrown, result};
        return cleanup.apply(Combinators.splice(arguments, 0, 0, outcome));
    }

    static Handle switching(MethodType type, Handle fallback, Handle[] cases) {
        return new Computed(type, arguments -> {
            int index = (Integer) arguments[0];
            return (index >= 0 && index < cases.length ? cases[index] : fallback).apply(arguments);
        });
    }

    /** Each list has a handle for each clause. All but the first take the loop's variables before its arguments. */
    static Handle looping(
            MethodType type, List<Handle> starts, List<Handle> steps, List<Handle> tests, List<Handle> ends) {
        return new Computed(type, arguments -> {
            List<Object> variables = new ArrayList<>();
            for (Handle start : starts) {
                Object value = start.apply(arguments.clone());
                if (start.type.returnType() != void.class) {
                    variables.add(value);
                }
            }
            Object[] state = Combinators.splice(arguments, 0, 0, variables.toArray());
            while (true) {
                for (int clause = 0, variable = 0; clause < steps.size(); clause++) {
                    Object value = steps.get(clause).apply(state.clone());
                    if (starts.get(clause).type.returnType() != void.class) {
                        state[variable++] = value;
                    }
                    if (!(Boolean) tests.get(clause).apply(state.clone())) {
                        return ends.get(clause).apply(state);
                    }
                }
            }
        });
    }

    /** The parts from which the JDK builds counted and iterated loops, by its numbers for them. */
    static Handle loopPart(int number) {
        MethodType counting = MethodType.methodType(int.class, int.class, int.class);
        return switch (number) {
            case 2 -> new Computed(counting.changeReturnType(boolean.class), both -> (int) both[1] < (int) both[0]);
            case 3 -> new Computed(counting, both -> (int) both[1] + 1);
            case 4 -> part(Iterator.class, Iterable.class, one -> ((Iterable<?>) one[0]).iterator());
            case 5 -> part(boolean.class, Iterator.class, one -> ((Iterator<?>) one[0]).hasNext());
            case 6 -> part(Object.class, Iterator.class, one -> ((Iterator<?>) one[0]).next());
            default -> throw Unsupported.feature("the JDK's internal method handle " + number);
        };
    }

    private static Handle part(Class<?> result, Class<?> parameter, Computed.Body body) {
        return new Computed(MethodType.methodType(result, parameter), body);
    }
}
