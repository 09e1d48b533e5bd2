package cortado.runtime.define;

import cortado.runtime.invoke.Computed;
import cortado.runtime.invoke.Handle;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import java.io.Serializable;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/** Lets a program that calls {@code LambdaMetafactory} itself have it implement a defined interface. */
@Cold
final class HandleLambdas {
    private HandleLambdas() {}

    @Patch("cortado/runtime/invoke/LambdaFactory")
    @ForDefinedClasses
    static final class Factory {
        @Alias Class<?> caller;
        @Alias String name;
        @Alias MethodType factoryType;
        @Alias List<Class<?>> interfaces;
        @Alias List<MethodType> signatures;
        @Alias List<Handle> bodies;

        @Alias
        native SerializedLambda serialForm(Object[] captured);

        @Previous("callSite")
        private native CallSite compiledSite();

        @Replace
        CallSite callSite() {
            for (Class<?> implemented : interfaces) {
                if (DefinedClass.of(implemented) != null) {
                    return definedSite(this);
                }
            }
            return compiledSite();
        }
    }

    static CallSite definedSite(Factory factory) {
        DefinedClass type = Lambda.newClass(factory.caller, factory.interfaces);
        for (int i = 0; i < factory.bodies.size(); i++) {
            Handle body = factory.bodies.get(i);
            String descriptor = factory.signatures.get(i).descriptorString();
            type.declare(new BoxedCallee(type.mirror, Modifier.PUBLIC, factory.name, descriptor,
                    arguments -> body.handle().invokeWithArguments(withCaptured(arguments))));
        }
        if (type.isSubtypeOf(Serializable.class)) {
            Lambda.addSerialForm(type, receiver -> factory.serialForm(Instance.of(receiver[0]).references));
        }
        BoxedCallee.Body make = Lambda.factory(type, factory.factoryType.parameterCount());
        return new ConstantCallSite(new Computed(factory.factoryType, make::apply).handle());
    }

    /** Puts the values that a lambda has captured in its place, which is that of the first argument. */
    private static Object[] withCaptured(Object[] arguments) {
        Object[] captured = Instance.of(arguments[0]).references;
        Object[] all = Arrays.copyOf(captured, captured.length + arguments.length - 1);
        System.arraycopy(arguments, 1, all, captured.length, arguments.length - 1);
        return all;
    }
}
