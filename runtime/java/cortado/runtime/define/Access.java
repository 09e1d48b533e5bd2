package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;

/** Access control (JVMS 5.4.4). The {@link Surface} takes the place of the boundaries of modules. */
@Cold
final class Access {
    private Access() {}

    static boolean sharePackage(Class<?> one, Class<?> other) {
        return one.getClassLoader() == other.getClassLoader() && one.getPackageName().equals(other.getPackageName());
    }

    static void requireClass(Class<?> from, Class<?> type) {
        if (type.isArray()) {
            requireClass(from, type.getComponentType());
        } else if (!Modifier.isPublic(Mirror.mirrorOf(type).fileFlags) && !sharePackage(from, type)) {
            throw new IllegalAccessError("failed to access class " + type.getName() + " from class " + from.getName());
        }
    }

    static void requireMember(Class<?> from, Member member) {
        boolean isAllowed = Modifier.isPublic(member.flags) || from == member.holder
                || (Modifier.isPrivate(member.flags)
                        ? from.getNestHost() == member.holder.getNestHost()
                        : sharePackage(from, member.holder)
                                || Modifier.isProtected(member.flags) && member.holder.isAssignableFrom(from));
        if (!isAllowed) {
            throw new IllegalAccessError("class " + from.getName() + " tried to access " + member.describe());
        }
    }

    /** Whether {@code from} may use the member only on its own instances (JVMS 4.10.1.8). */
    static boolean isLimitedToOwnInstances(Class<?> from, Member member) {
        return Modifier.isProtected(member.flags) && !member.isStatic() && !sharePackage(from, member.holder);
    }

    /** A JVM leaves this check to its verifier. */
    static void requireOwnInstance(Class<?> from, Member member, Object object) {
        if (!from.isInstance(object)) {
            throw new VerifyError("Bad access to protected " + member.describe() + " in " + from.getName());
        }
    }
}
