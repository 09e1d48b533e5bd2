package cortado.runtime.invoke;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.reflect.Demands;
import cortado.runtime.reflect.ExecutablePatch;
import cortado.runtime.reflect.ProxyClasses;
import java.io.Serializable;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** {@code LambdaMetafactory} for programs that call it themselves. The compiler links the call sites of javac. */
final class LambdaFactory {
    private final Class<?> caller;
    private final String name;
    private final MethodType factoryType;
    private final MethodHandleInfo member;
    private final MethodType dynamicType;
    /** Takes the captured values, and then arguments of the dynamic type. */
    private final Handle implementation;

    private final List<Class<?>> interfaces = new ArrayList<>();
    /** The type of the interface's method and those of its bridges, and the body for each. */
    private final List<MethodType> signatures = new ArrayList<>();
    private final List<Handle> bodies = new ArrayList<>();

    LambdaFactory(LookupPatch caller, String name, MethodType factoryType, Handle target, MethodType dynamicType)
            throws LambdaConversionException {
        if (!((MethodHandles.Lookup) (Object) caller).hasFullPrivilegeAccess()) {
            throw new LambdaConversionException("Invalid caller: " + caller.lookupClass.getName());
        }
        if (!(target.asFixedArity() instanceof Direct direct)
                || direct.info().getReferenceKind() < MethodHandleInfo.REF_invokeVirtual) {
            throw new LambdaConversionException(target + " is no direct handle of a method or constructor");
        }
        this.caller = caller.lookupClass;
        this.name = Objects.requireNonNull(name);
        this.factoryType = factoryType;
        this.dynamicType = dynamicType;
        member = direct.info();
        implementation = adapt(direct, dynamicType);
        addInterface(factoryType.returnType());
    }

    private Handle adapt(Handle target, MethodType called) throws LambdaConversionException {
        if (target.type.returnType() == void.class && called.returnType() != void.class) {
            throw new LambdaConversionException(target + " has no result, which " + called + " needs");
        }
        try {
            return target.asType(called.insertParameterTypes(0, factoryType.parameterArray()));
        } catch (WrongMethodTypeException mismatch) {
            throw new LambdaConversionException(mismatch.getMessage());
        }
    }

    void addInterface(Class<?> type) throws LambdaConversionException {
        if (!type.isInterface()) {
            throw new LambdaConversionException(type.getName() + " is not an interface");
        }
        if (!interfaces.contains(type)) {
            interfaces.add(type);
        }
    }

    void addSignature(MethodType type) throws LambdaConversionException {
        bodies.add(adapt(implementation, type));
        signatures.add(type);
    }

    /** Reads the flags of {@code altMetafactory}, and the counted lists that they announce. */
    void addExtras(Object[] arguments, int start) throws LambdaConversionException {
        int next = start;
        int flags = argument(arguments, next++, Integer.class);
        if ((flags & LambdaMetafactory.FLAG_MARKERS) != 0) {
            for (int left = argument(arguments, next++, Integer.class); left > 0; left--) {
                addInterface(argument(arguments, next++, Class.class));
            }
        }
        if ((flags & LambdaMetafactory.FLAG_BRIDGES) != 0) {
            for (int left = argument(arguments, next++, Integer.class); left > 0; left--) {
                addSignature(argument(arguments, next++, MethodType.class));
            }
        }
        if (next < arguments.length) {
            throw new IllegalArgumentException("too many arguments");
        }
        if ((flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            addInterface(Serializable.class);
        }
    }

    static <T> T argument(Object[] arguments, int index, Class<T> type) {
        if (index >= arguments.length || !type.isInstance(Objects.requireNonNull(arguments[index]))) {
            throw new IllegalArgumentException("argument " + index + " must be a " + type.getName());
        }
        return type.cast(arguments[index]);
    }

    CallSite callSite() {
        Demands.lambdas();
        Class<?> proxy = ProxyClasses.require(HandleLambda.class, interfaces.toArray(new Class<?>[0]));
        // Like HotSpot, we make a lambda that captures nothing only once.
        Object only = factoryType.parameterCount() == 0 ? HandleLambda.create(proxy, this, new Object[0]) : null;
        Computed.Body make = captured -> only != null ? only : HandleLambda.create(proxy, this, captured);
        return new ConstantCallSite(new Computed(factoryType, make).handle());
    }

    /** Null if the lambda does not implement this method of its interfaces. */
    Handle bodyOf(Method method) {
        Class<?>[] parameters = ExecutablePatch.of(method).getSharedParameterTypes();
        for (int index = 0; method.getName().equals(name) && index < signatures.size(); index++) {
            MethodType type = signatures.get(index);
            if (type.returnType() == method.getReturnType() && Arrays.equals(type.parameterArray(), parameters)) {
                return bodies.get(index);
            }
        }
        return null;
    }

    SerializedLambda serialForm(Object[] captured) {
        return new SerializedLambda(
                caller,
                factoryType.returnType().getName().replace('.', '/'),
                name,
                signatures.get(0).descriptorString(),
                member.getReferenceKind(),
                member.getDeclaringClass().getName().replace('.', '/'),
                member.getName(),
                member.getMethodType().descriptorString(),
                dynamicType.descriptorString(),
                captured);
    }

    @Patch("java/lang/invoke/LambdaMetafactory")
    static final class MetafactoryPatch {
        @Replace
        static CallSite metafactory(
                LookupPatch caller, String name, MethodType type, MethodType erased, Handle target, MethodType dynamic)
                throws LambdaConversionException {
            return altMetafactory(caller, name, type, new Object[] {erased, target, dynamic, 0});
        }

        @Replace
        static CallSite altMetafactory(LookupPatch caller, String name, MethodType type, Object[] arguments)
                throws LambdaConversionException {
            LambdaFactory factory = new LambdaFactory(
                    caller, name, type, argument(arguments, 1, Handle.class), argument(arguments, 2, MethodType.class));
            factory.addSignature(argument(arguments, 0, MethodType.class));
            factory.addExtras(arguments, 3);
            return factory.callSite();
        }
    }
}
