package cortado.runtime.invoke;

import cortado.runtime.reflect.ConstructorPatch;
import cortado.runtime.reflect.FieldPatch;
import cortado.runtime.reflect.MethodPatch;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Member;

/** What {@code revealDirect} tells of a {@link Direct} handle. */
final class MemberInfo implements MethodHandleInfo {
    private final int kind;
    /** The root of the member's reflective objects. */
    final Member member;
    private final MethodType type;

    MemberInfo(int kind, Member member, MethodType type) {
        this.kind = kind;
        this.member = member;
        this.type = type;
    }

    @Override
    public int getReferenceKind() {
        return kind;
    }

    @Override
    public Class<?> getDeclaringClass() {
        return member.getDeclaringClass();
    }

    @Override
    public String getName() {
        return kind == REF_newInvokeSpecial ? "<init>" : member.getName();
    }

    @Override
    public MethodType getMethodType() {
        return type;
    }

    @Override
    public int getModifiers() {
        return member.getModifiers();
    }

    @Override
    public <T extends Member> T reflectAs(Class<T> expected, MethodHandles.Lookup lookup) {
        Object root = member;
        return expected.cast(root instanceof FieldPatch field
                ? field.copy()
                : root instanceof MethodPatch method ? method.copy() : ((ConstructorPatch) root).copy());
    }

    @Override
    public String toString() {
        return MethodHandleInfo.toString(kind, getDeclaringClass(), getName(), type);
    }
}
