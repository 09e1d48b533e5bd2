package cortado.runtime.invoke;

import static java.lang.invoke.MethodHandleInfo.REF_getStatic;
import static java.lang.invoke.MethodHandleInfo.REF_invokeSpecial;
import static java.lang.invoke.MethodHandleInfo.REF_newInvokeSpecial;

import cortado.runtime.link.Fold;
import cortado.runtime.reflect.ExecutablePatch;
import cortado.runtime.reflect.FieldPatch;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;

/** A handle for a member. */
public final class Direct extends Handle {
    /** As the JVM numbers the kinds of method handles. */
    private final int kind;
    /** The root of the member's reflective objects. */
    private final Member member;

    private Direct(MethodType type, int kind, Member member) {
        super(type, null);
        this.kind = kind;
        this.member = member;
    }

    /** The receiver, if there is one, is of the class that was asked for the member. */
    @Fold
    public static Handle of(int kind, Member member, Class<?> receiver) {
        Member root = member instanceof Field field
                ? FieldPatch.of(field).original().field()
                : ExecutablePatch.of((Executable) member).original().executable();
        MethodType type = typeOf(kind, root);
        boolean hasReceiver = kind != REF_newInvokeSpecial && !Modifier.isStatic(root.getModifiers());
        Handle direct = new Direct(hasReceiver ? type.insertParameterTypes(0, receiver) : type, kind, root);
        return root instanceof Executable code && code.isVarArgs()
                ? new Varargs(direct, direct.type.lastParameterType())
                : direct;
    }

    private static MethodType typeOf(int kind, Member member) {
        if (member instanceof Field field) {
            boolean reads = kind <= REF_getStatic;
            return reads ? MethodType.methodType(field.getType()) : MethodType.methodType(void.class, field.getType());
        }
        Class<?> result = member instanceof Method method ? method.getReturnType() : member.getDeclaringClass();
        return MethodType.methodType(result, ((Executable) member).getParameterTypes());
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        boolean hasReceiver = kind != REF_newInvokeSpecial && !Modifier.isStatic(member.getModifiers());
        Object receiver = hasReceiver ? Objects.requireNonNull(arguments[0]) : null;
        if (member instanceof Field field) {
            if (kind <= REF_getStatic) {
                return FieldPatch.of(field).read(receiver);
            }
            FieldPatch.of(field).write(receiver, arguments[arguments.length - 1]);
            return null;
        }
        ExecutablePatch code = ExecutablePatch.of((Executable) member);
        Object[] rest = hasReceiver ? Arrays.copyOfRange(arguments, 1, arguments.length) : arguments;
        return (kind == REF_invokeSpecial ? code.specialInvoker() : code.invoker()).invoke(receiver, rest);
    }

    MemberInfo info() {
        MethodType own = typeOf(kind, member);
        return new MemberInfo(kind, member, kind == REF_newInvokeSpecial ? own.changeReturnType(void.class) : own);
    }
}
