package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;

/** Resolves methods, with those that no port can call: their meaning depends on the call's class or descriptor. */
@Cold
final class SpecialMethods {
    private SpecialMethods() {}

    static Callee resolve(DefinedClass caller, Class<?> type, String name, String descriptor) {
        if (isArrayClone(type, Member.key(name, descriptor))) {
            return arrayClone(name, descriptor);
        }
        if (Handles.isPolymorphic(type, name)) {
            return Handles.invoker(caller, type, name, descriptor);
        }
        Callee method = Resolution.method(type, name, descriptor);
        if (type == Class.class && method.key().equals("forName.(Ljava/lang/String;)Ljava/lang/Class;")) {
            return new BoxedCallee(type, method.flags, name, descriptor,
                    arguments -> Class.forName((String) arguments[0], true, caller.origin.loader));
        }
        return method;
    }

    static boolean isArrayClone(Class<?> type, String key) {
        return type.isArray() && key.equals("clone.()Ljava/lang/Object;");
    }

    static Callee arrayClone(String name, String descriptor) {
        return new BoxedCallee(Object.class, Modifier.PUBLIC | Modifier.FINAL, name, descriptor,
                arguments -> ArrayOperations.copy(arguments[0]));
    }
}
