package cortado.runtime.invoke;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Objects;

/** Call sites whose targets can change, and interfaces that programs implement with handles at run time. */
final class CallSites {
    private CallSites() {}

    static Handle unset(MethodType type) {
        return new Computed(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    static Handle following(CallSite site) {
        return new Computed(site.type(), arguments -> Handle.of(site.getTarget()).apply(arguments));
    }

    /** A proxy whose abstract methods call the target. */
    static Object implement(Class<?> type, Handle target) {
        return Proxy.newProxyInstance(null, new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            if (method.getDeclaringClass() != Object.class) {
                MethodType called = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                return target.call(called, arguments == null ? new Object[0] : arguments);
            }
            return switch (method.getName()) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> proxy.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(proxy));
            };
        });
    }

    static CallSite lambdaFactory(MethodType factory, Handle body) {
        Computed.Body make = captured -> implement(factory.returnType(), Combinators.insert(body, 0, captured));
        return new ConstantCallSite(new Computed(factory, make).handle());
    }

    @Patch("java/lang/invoke/CallSite")
    static final class CallSitePatch {
        @Alias
        Handle target;

        @Replace
        CallSitePatch(MethodType type) {
            target = unset(type);
        }

        @Replace
        CallSitePatch(Handle target) {
            this.target = Objects.requireNonNull(target);
        }

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        Handle makeDynamicInvoker() {
            return following((CallSite) (Object) this);
        }

        @Replace
        Handle getTargetVolatile() {
            return target;
        }

        @Replace
        void setTargetVolatile(Handle replacement) {
            setTargetNormal(replacement);
        }

        @Replace
        void setTargetNormal(Handle replacement) {
            if (replacement.type != target.type) {
                throw new WrongMethodTypeException(replacement + " should be of type " + target.type);
            }
            target = replacement;
        }
    }

    @Patch("java/lang/invoke/LambdaMetafactory")
    static final class MetafactoryPatch {
        @Replace
        static CallSite metafactory(
                LookupPatch caller, String name, MethodType factory, MethodType erased, Handle body, MethodType own) {
            return lambdaFactory(factory, body);
        }
    }

    @Patch("java/lang/invoke/MethodHandleProxies")
    static final class HandleProxiesPatch {
        @Replace("<clinit>")
        @Jdk(since = 22)
        static void initialize() {}

        @Replace
        static Object asInterfaceInstance(Class<?> type, Handle target) {
            if (!type.isInterface() || !Modifier.isPublic(type.getModifiers())) {
                throw new IllegalArgumentException("not a public interface: " + type.getName());
            }
            return implement(type, Objects.requireNonNull(target));
        }
    }
}
