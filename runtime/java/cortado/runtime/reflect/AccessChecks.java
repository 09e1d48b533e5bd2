package cortado.runtime.reflect;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.AddedExports;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Set;

/** Who may use a member through reflection. The JDK does the checking, except where it would ask modules. */
public final class AccessChecks {
    private AccessChecks() {}

    /** Whether code of the class path may make anything in this class accessible. */
    public static boolean isOpen(Class<?> type) {
        return ClassPatch.of(type).isApplication() || type.getName().startsWith("sun.misc.");
    }

    /** For an instance member, {@code target} is the class of the object. */
    public static boolean allows(Class<?> caller, Member member, Class<?> target) {
        return ReflectionPatch.verifyMemberAccess(caller, member.getDeclaringClass(), target, member.getModifiers());
    }

    /** Throws as the JDK does, unless the access is allowed or the member has been made accessible. */
    public static void require(Class<?> caller, Member member, Class<?> target) throws IllegalAccessException {
        AccessibleObjectPatch checked = (AccessibleObjectPatch) (Object) member;
        if (!checked.override) {
            checked.checkAccess(caller, member.getDeclaringClass(), target, member.getModifiers());
        }
    }

    @Patch("jdk/internal/reflect/Reflection")
    static final class ReflectionPatch {
        @Replace
        static int getClassAccessFlags(Class<?> type) {
            return ClassAttributes.attributesOf(type).fileFlags;
        }

        @Replace
        static boolean areNestMates(Class<?> one, Class<?> other) {
            return one.getNestHost() == other.getNestHost();
        }

        /** The class path sees the JDK's API, and the JDK sees everything. */
        @Replace
        static boolean verifyModuleAccess(Module caller, Class<?> type) {
            return caller.isNamed() || AddedExports.isVisible(type);
        }

        @Replace
        static void registerFieldsToFilter(Class<?> type, Set<String> names) {}

        @Replace
        static void registerMethodsToFilter(Class<?> type, Set<String> names) {}

        @Alias
        static native boolean verifyMemberAccess(Class<?> caller, Class<?> holder, Class<?> target, int modifiers);
    }

    @Patch("java/lang/reflect/AccessibleObject")
    static final class AccessibleObjectPatch {
        @Alias
        boolean override;

        /** The last class that has been allowed to use the member on any object. */
        private Class<?> allowedCaller;

        @Alias
        native void checkAccess(Class<?> caller, Class<?> holder, Class<?> target, int modifiers)
                throws IllegalAccessException;

        @Replace
        private static boolean printStackTraceWhenAccessFails() {
            return false;
        }

        /** The JDK's own would remember the caller in a weak reference. */
        @Replace
        @Cache
        boolean verifyAccess(Class<?> caller, Class<?> holder, Class<?> target, int modifiers) {
            if (caller == allowedCaller) {
                return true;
            }
            boolean isAllowed = ReflectionPatch.verifyMemberAccess(caller, holder, target, modifiers);
            if (isAllowed && !Modifier.isProtected(modifiers)) {
                allowedCaller = caller;
            }
            return isAllowed;
        }

        /** {@code Object} stands for a caller that the compiler could not tell, which is never the JDK. */
        @Replace
        private boolean checkCanSetAccessible(Class<?> caller, Class<?> holder, boolean throwsIfDenied) {
            boolean isPublic = Modifier.isPublic(holder.getModifiers() & ((Member) (Object) this).getModifiers());
            if (isOpen(holder)
                    || caller != Object.class && !ClassPatch.of(caller).isApplication()
                    || isPublic && AddedExports.isVisible(holder)) {
                return true;
            }
            if (throwsIfDenied) {
                String kind = (Object) this instanceof Field ? "field " : "";
                throw new InaccessibleObjectException("Unable to make " + kind
                        + this + " accessible: " + holder.getModule() + " does not \""
                        + (isPublic ? "exports " : "opens ") + holder.getPackageName() + "\" to unnamed module");
            }
            return false;
        }
    }

    @Patch("jdk/internal/access/JavaLangReflectAccess")
    interface ReflectAccess {}

    @Patch("jdk/internal/access/SharedSecrets")
    static final class SharedSecretsPatch {
        @Alias
        private static ReflectAccess javaLangReflectAccess;

        /** A JVM initialises this class as it starts. */
        @Replace
        @Cache
        static ReflectAccess getJavaLangReflectAccess() {
            ClassPatch.of(AccessibleObject.class).initialize();
            return javaLangReflectAccess;
        }
    }

    @Patch("java/lang/Class")
    static final class FactoryCache {
        @Replace
        private static Serialization.FactoryPatch getReflectionFactory() {
            return Serialization.FactoryPatch.getReflectionFactory();
        }
    }
}
