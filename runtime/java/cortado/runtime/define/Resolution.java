package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds the member that a reference names (JVMS 5.4.3), among those of defined classes and of the surface. */
@Cold
final class Resolution {
    private Resolution() {}

    static Variable field(Class<?> type, String name, String descriptor) {
        return (Variable) require(findField(type, Member.key(name, descriptor)), type, name, descriptor);
    }

    static Callee method(Class<?> type, String name, String descriptor) {
        String key = Member.key(name, descriptor);
        Member found = name.equals(Member.CONSTRUCTOR) ? declared(type, key) : inClasses(type, key);
        if (found == null && type.isInterface()) {
            found = declared(Object.class, key);
            found = found != null && Modifier.isPublic(found.flags) ? found : null;
        }
        if (found == null && !name.equals(Member.CONSTRUCTOR)) {
            found = preferred(inInterfaces(type, key));
        }
        return (Callee) require(found, type, name, descriptor);
    }

    private static Member findField(Class<?> type, String key) {
        Member found = declared(type, key);
        for (Class<?> implemented : type.getInterfaces()) {
            found = found != null ? found : findField(implemented, key);
        }
        return found != null || type.getSuperclass() == null ? found : findField(type.getSuperclass(), key);
    }

    /** Searches the type and its superclasses. */
    static Member inClasses(Class<?> type, String key) {
        Member found = declared(type, key);
        return found != null || type.getSuperclass() == null ? found : inClasses(type.getSuperclass(), key);
    }

    /** The maximally specific superinterface methods. */
    static List<Member> inInterfaces(Class<?> type, String key) {
        List<Member> all = new ArrayList<>();
        for (Class<?> above : withSupertypes(type)) {
            Member method = above.isInterface() ? declared(above, key) : null;
            if (method != null && method.isVirtual()) {
                all.add(method);
            }
        }
        List<Member> specific = new ArrayList<>();
        for (Member method : all) {
            if (!isOverridden(method, all)) {
                specific.add(method);
            }
        }
        return specific;
    }

    private static boolean isOverridden(Member method, List<Member> all) {
        for (Member other : all) {
            if (other != method && method.holder.isAssignableFrom(other.holder)) {
                return true;
            }
        }
        return false;
    }

    /** A default method if there is one, else any; null if there are none. */
    private static Member preferred(List<Member> methods) {
        Member found = null;
        for (Member method : methods) {
            found = found == null || Modifier.isAbstract(found.flags) ? method : found;
        }
        return found;
    }

    static Member declared(Class<?> type, String key) {
        DefinedClass defined = DefinedClass.of(type);
        if (defined != null || type.isArray()) {
            return defined == null ? null : defined.declared(key);
        }
        OpenClass open = Surface.find(type);
        if (open == null) {
            throw Surface.miss("the class " + type.getName(), type.getName());
        }
        return open.declared(key);
    }

    /** A member that was not found is known to be absent only if each class that was searched is open as a whole. */
    private static Member require(Member found, Class<?> type, String name, String descriptor) {
        if (found != null) {
            return requireOpen(found);
        }
        for (Class<?> above : withSupertypes(type)) {
            OpenClass open = above == type || !name.equals(Member.CONSTRUCTOR) ? Surface.find(above) : null;
            if (open != null && !open.isWhole) {
                throw Surface.miss("the " + Member.describe(type, name, descriptor), above.getName());
            }
        }
        String message = Member.describe(type, name, descriptor);
        throw descriptor.startsWith("(") ? new NoSuchMethodError(message) : new NoSuchFieldError(message);
    }

    static Member requireOpen(Member member) {
        if (!(member instanceof OpenClass.Closed)) {
            return member;
        }
        // No flag opens what the JDK does not offer.
        if (member.holder.getClassLoader() == null && (member.flags & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0) {
            throw new IllegalAccessError("tried to access " + member.describe());
        }
        throw miss(member);
    }

    static LinkageError miss(Member member) {
        boolean needsThreads = member.holder == Object.class
                && (member.name.equals("wait") || member.name.startsWith("notify"));
        return Surface.miss("the " + member.describe(), needsThreads ? "java.lang.Thread" : member.holder.getName());
    }

    private static List<Class<?>> withSupertypes(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        DefinedClass.addWithSupertypes(type, all);
        return all;
    }
}
