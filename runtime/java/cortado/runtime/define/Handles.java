package cortado.runtime.define;

import static java.lang.invoke.MethodHandleInfo.*;

import cortado.runtime.invoke.Bootstraps;
import cortado.runtime.invoke.Computed;
import cortado.runtime.invoke.Direct;
import cortado.runtime.invoke.Handle;
import cortado.runtime.link.Cold;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Method handles in interpreted code. None of this is linked unless the surface has them. */
@Cold
final class Handles {
    private static final int VARARGS = 0x80;

    private Handles() {}

    static MethodType type(DefinedClass caller, String descriptor) {
        Surface.requireHandles();
        ClassLoader loader = caller.origin.loader;
        return MethodType.methodType(
                Namespace.resolveResult(loader, descriptor), Namespace.resolveParameters(loader, descriptor));
    }

    /** Only the member of a defined class has the reflective object that a direct handle needs. */
    static MethodHandle of(MemberHandle constant) {
        Surface.requireHandles();
        Member member = constant.member;
        Class<?> receiver = constant.kind == REF_invokeSpecial ? constant.caller.mirror : constant.named;
        if (member instanceof DefinedMethod || member instanceof DefinedField) {
            return Direct.of(constant.kind, ReflectedMembers.rootOf(member), receiver).handle();
        }
        String descriptor = member instanceof Callee ? member.descriptor
                : constant.kind < REF_putField ? "()" + member.descriptor : "(" + member.descriptor + ")V";
        MethodType type = type(constant.caller, descriptor);
        if (constant.kind == REF_newInvokeSpecial) {
            type = type.changeReturnType(constant.named);
        } else if (!member.isStatic()) {
            type = type.insertParameterTypes(0, receiver);
        }
        MethodHandle handle = new Computed(type, constant::apply).handle();
        return handle.withVarargs(member instanceof Callee && (member.flags & VARARGS) != 0);
    }

    static Object constant(Bootstrap site) {
        Surface.requireHandles();
        DefinedClass caller = site.links.owner;
        Class<?> type = Namespace.resolveType(caller.origin.loader, site.descriptor);
        return Bootstraps.value(Bootstraps.constant(caller.mirror, method(site), site.name, type, arguments(site)));
    }

    static BoxedCallee.Body callSite(Bootstrap site) {
        DefinedClass caller = site.links.owner;
        MethodType type = type(caller, site.descriptor);
        Object outcome = Bootstraps.callSite(caller.mirror, method(site), site.name, type, arguments(site));
        Handle target = (Handle) Bootstraps.value(outcome);
        return arguments -> target.callExactly(type, arguments);
    }

    private static Handle method(Bootstrap site) {
        return (Handle) site.links.get(site.method);
    }

    private static Object[] arguments(Bootstrap site) {
        Object[] values = new Object[site.arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = site.links.get(site.arguments[i]);
        }
        return values;
    }

    /** Whether the method takes any arguments (JVMS 2.9.3). */
    static boolean isPolymorphic(Class<?> type, String name) {
        if (type.getName().equals("java.lang.invoke.MethodHandle")) {
            return name.equals("invoke") || name.equals("invokeExact");
        }
        boolean isAccessMode = name.startsWith("get") && !name.equals("getClass")
                || name.startsWith("set") || name.contains("ompareAnd");
        return isAccessMode && type.getName().equals("java.lang.invoke.VarHandle");
    }

    static Callee invoker(DefinedClass caller, Class<?> holder, String name, String descriptor) {
        MethodType type = type(caller, descriptor);
        BoxedCallee.Body body;
        if (holder == VarHandle.class) {
            VarHandle.AccessMode mode = VarHandle.AccessMode.valueFromMethodName(name);
            body = arguments -> access((VarHandle) arguments[0], mode, type, rest(arguments));
        } else if (name.equals("invoke")) {
            body = arguments -> ((Handle) arguments[0]).call(type, rest(arguments));
        } else {
            body = arguments -> ((Handle) arguments[0]).callExactly(type, rest(arguments));
        }
        return new BoxedCallee(holder, Modifier.PUBLIC | Modifier.FINAL, name, descriptor, body);
    }

    private static Object access(VarHandle variable, VarHandle.AccessMode mode, MethodType type, Object[] arguments)
            throws Throwable {
        Handle access = Handle.of(variable.toMethodHandle(mode));
        return variable.hasInvokeExactBehavior() ? access.callExactly(type, arguments) : access.call(type, arguments);
    }

    private static Object[] rest(Object[] arguments) {
        return Arrays.copyOfRange(arguments, 1, arguments.length);
    }
}
