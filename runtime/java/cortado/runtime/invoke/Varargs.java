package cortado.runtime.invoke;

import java.lang.invoke.MethodType;

/** A handle of variable arity: a call that does not pass the array has its last arguments gathered into one. */
final class Varargs extends Handle {
    private final Handle target;
    private final Class<?> arrayType;

    Varargs(Handle target, Class<?> arrayType) {
        super(target.type, null);
        this.target = target;
        this.arrayType = arrayType;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        return target.apply(arguments);
    }

    @Override
    Handle convertTo(MethodType wanted) {
        int last = type.parameterCount() - 1;
        int gathered = wanted.parameterCount() - last;
        boolean passesArray = gathered == 1 && type.parameterType(last).isAssignableFrom(wanted.parameterType(last));
        return (passesArray || gathered < 0 ? target : target.asCollector(last, arrayType, gathered)).asType(wanted);
    }

    @Override
    Handle asFixedArity() {
        return target;
    }

    public boolean isVarargsCollector() {
        return true;
    }

    public Handle withVarargs(boolean isVariable) {
        return isVariable ? this : target;
    }
}
