package cortado.runtime.invoke;

import cortado.runtime.internal.UnsafePatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Member;
import java.util.List;

/** Keeps the JDK's checks of each combinator's arguments, and replaces the lambda forms that it would build. */
final class CombinatorPatches {
    private CombinatorPatches() {}

    @Patch("java/lang/invoke/MethodHandles")
    static final class Public {
        @Replace
        static Handle identity(Class<?> type) {
            if (type == void.class) {
                throw new IllegalArgumentException("void type");
            }
            return new Identity(type);
        }

        @Replace
        static Handle constant(Class<?> type, Object value) {
            return Combinators.insert(identity(type), 0, value);
        }

        @Replace
        static Handle zero(Class<?> type) {
            return type == void.class ? new Identity(type) : constant(type, Converted.zero(type));
        }

        @Replace
        static Handle insertArguments(Handle target, int position, Object[] values) {
            insertArgumentsChecks(target, values.length, position);
            return Combinators.insert(target, position, values);
        }

        @Replace
        @Jdk(until = 17)
        private static Handle dropArguments0(Handle target, int position, List<Class<?>> types) {
            return Combinators.drop(target, position, types.toArray(new Class<?>[0]));
        }

        @Replace
        @Jdk(since = 21)
        static Handle dropArgumentsTrusted(Handle target, int position, Class<?>[] types) {
            return Combinators.drop(target, position, types);
        }

        @Replace
        static Handle dropReturn(Handle target) {
            return target.asFixedArity().asType(target.type.changeReturnType(void.class));
        }

        @Replace
        static Handle permuteArguments(Handle target, MethodType type, int[] order) {
            int[] sources = order.clone();
            permuteArgumentChecks(sources, type, target.type);
            return new Arranged(type, target, sources);
        }

        /** The filters run from left to right, so the first is outermost. */
        @Replace
        static Handle filterArguments(Handle target, int position, Handle[] filters) {
            filterArgumentsCheckArity(target, position, filters);
            Handle filtered = target;
            for (int index = filters.length - 1; index >= 0; index--) {
                if (filters[index] != null) {
                    filtered = filterArgument(filtered, position + index, filters[index]);
                }
            }
            return filtered;
        }

        @Replace
        static Handle filterArgument(Handle target, int position, Handle filter) {
            filterArgumentChecks(target, position, filter);
            return new Filtered(target, position, filter, false);
        }

        @Replace
        static Handle collectArguments(Handle target, int position, Handle filter) {
            collectArgumentsChecks(target, position, filter);
            return new Filtered(target, position, filter, false);
        }

        @Replace
        static Handle filterReturnValue(Handle target, Handle filter) {
            filterReturnValueChecks(target.type, filter.type);
            return new Filtered(filter, 0, target, false);
        }

        @Replace
        static Handle foldArguments(Handle target, int position, Handle combiner) {
            foldArgumentChecks(position, target.type, combiner.type);
            return new Filtered(target, position, combiner, true);
        }

        @Replace
        static Handle arrayConstructor(Class<?> arrayType) {
            return Combinators.newArray(arrayType);
        }

        @Replace
        static Handle arrayLength(Class<?> arrayType) {
            return Combinators.length(arrayType);
        }

        @Replace
        static Handle arrayElementGetter(Class<?> arrayType) {
            return Combinators.elementGetter(arrayType);
        }

        @Replace
        static Handle arrayElementSetter(Class<?> arrayType) {
            return Combinators.elementSetter(arrayType);
        }

        @Replace
        static Handle exactInvoker(MethodType type) {
            return Combinators.invoker(type, true);
        }

        @Replace
        static Handle invoker(MethodType type) {
            return Combinators.invoker(type, false);
        }

        @Replace
        static Handle spreadInvoker(MethodType type, int leading) {
            return invoker(type).asSpreader(leading + 1, Object[].class, type.parameterCount() - leading);
        }

        @Replace
        static Handle varHandleInvoker(VarHandle.AccessMode mode, MethodType type) {
            return Combinators.variableInvoker(mode, type, false);
        }

        @Replace
        static Handle varHandleExactInvoker(VarHandle.AccessMode mode, MethodType type) {
            return Combinators.variableInvoker(mode, type, true);
        }

        @Replace
        static Member reflectAs(Class<? extends Member> expected, Handle target) {
            return LookupPatch.reveal(target).reflectAs(expected, null);
        }

        @Alias
        private static native Class<?>[] insertArgumentsChecks(Handle target, int count, int position);

        @Alias
        static native boolean permuteArgumentChecks(int[] order, MethodType type, MethodType target);

        @Alias
        private static native void filterArgumentsCheckArity(Handle target, int position, Handle[] filters);

        @Alias
        private static native void filterArgumentChecks(Handle target, int position, Handle filter);

        @Alias
        private static native MethodType collectArgumentsChecks(Handle target, int position, Handle filter);

        @Alias
        private static native void filterReturnValueChecks(MethodType target, MethodType filter);

        @Alias
        private static native Class<?> foldArgumentChecks(int position, MethodType target, MethodType combiner);
    }

    @Patch("java/lang/invoke/MethodHandleImpl")
    static final class Internal {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static Handle makePairwiseConvert(Handle target, MethodType type, boolean isStrict) {
            return new Converted(type, target, !isStrict);
        }

        @Replace
        static Handle makeVarargsCollector(Handle target, Class<?> arrayType) {
            return new Varargs(target.asFixedArity(), arrayType);
        }

        @Replace
        static Handle makeGuardWithTest(Handle test, Handle target, Handle fallback) {
            return new Guarded(test, target, fallback);
        }

        @Replace
        static Handle makeGuardWithCatch(Handle target, Class<?> caught, Handle handler) {
            return ControlHandles.catching(target, caught, handler);
        }

        @Replace
        static Handle throwException(MethodType type) {
            return ControlHandles.thrower(type);
        }

        @Replace
        @Jdk(until = 17)
        static Handle makeTryFinally(Handle target, Handle cleanup, Class<?> result, List<Class<?>> parameters) {
            return ControlHandles.finishing(target, cleanup);
        }

        @Replace
        @Jdk(since = 21)
        static Handle makeTryFinally(Handle target, Handle cleanup, Class<?> result, Class<?>[] parameters) {
            return ControlHandles.finishing(target, cleanup);
        }

        @Replace
        static Handle makeTableSwitch(MethodType type, Handle fallback, Handle[] cases) {
            return ControlHandles.switching(type, fallback, cases);
        }

        @Replace
        static Handle makeLoop(
                Class<?> result,
                List<Class<?>> parameters,
                List<Handle> starts,
                List<Handle> steps,
                List<Handle> tests,
                List<Handle> ends) {
            return ControlHandles.looping(MethodType.methodType(result, parameters), starts, steps, tests, ends);
        }

        @Replace
        static Handle getConstantHandle(int number) {
            return ControlHandles.loopPart(number);
        }
    }

    @Patch("java/lang/invoke/MethodHandleNatives")
    static final class Natives {
        @Replace("<clinit>")
        static void initialize() {}
    }

    /** Its switches for debugging lambda forms all stay off. */
    @Patch("java/lang/invoke/MethodHandleStatics")
    static final class Statics {
        @Alias
        static UnsafePatch UNSAFE;

        @Replace("<clinit>")
        static void initialize() {
            UNSAFE = UnsafePatch.getUnsafe();
        }
    }
}
