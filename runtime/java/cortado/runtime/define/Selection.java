package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Selects the methods that calls run on the instances of one defined class (JVMS 5.4.6). */
final class Selection {
    /** Stands for a method that no defined class overrides. */
    private static final Object COMPILED = new Object();

    private final DefinedClass type;
    private final Map<Callee, Callee> byResolved = new HashMap<>();
    /** By the numbers that the compiler has given to the methods of shells. */
    private Object[] byNumber = {};

    Selection(DefinedClass type) {
        this.type = type;
    }

    /** Null if the compiled method runs. {@link Shells#enter} explains the parameters. */
    Callee forShell(int number, String key, Class<?> restriction, boolean isOfClass) {
        Object known = number < byNumber.length ? byNumber[number] : null;
        if (known == null) {
            known = selectForShell(number, key, restriction, isOfClass);
        }
        return known instanceof Callee callee ? callee : null;
    }

    @Cold
    private Object selectForShell(int number, String key, Class<?> restriction, boolean isOfClass) {
        Member found = override(type, key, restriction);
        found = found != null || isOfClass ? found : defaultMethod(type.mirror, key);
        byNumber = Arrays.copyOf(byNumber, Math.max(byNumber.length, number + 1));
        return byNumber[number] = found != null && DefinedClass.of(found.holder) != null ? found : COMPILED;
    }

    /** For a call from interpreted code. An opened method leaves the rest of the choice to the shell. */
    Callee of(Callee resolved) {
        Callee known = byResolved.get(resolved);
        if (known == null) {
            known = select(resolved);
            byResolved.put(resolved, known);
        }
        return known;
    }

    @Cold
    private Callee select(Callee resolved) {
        if (!type.isSubtypeOf(resolved.holder)) {
            throw notAnInstance(type.mirror, resolved);
        }
        String key = resolved.key();
        Member found = override(type, key, resolved.isPackagePrivate() ? resolved.holder : null);
        if (found == null && DefinedClass.of(resolved.holder) == null) {
            return resolved;
        }
        found = found != null ? found : Resolution.inClasses(type.base.type, key);
        found = found != null && found.isVirtual() ? found : defaultMethod(type.mirror, key);
        if (found == null) {
            throw type.base.isWhole ? notImplemented(type.mirror, key) : missIn(type.base, resolved);
        }
        if (resolved.holder.isInterface() && !Modifier.isPublic(found.flags)) {
            throw new IllegalAccessError(found.describe());
        }
        return (Callee) Resolution.requireOpen(found);
    }

    /** The lowest method of a defined class that can override one with this restriction (JVMS 5.4.5), or null. */
    @Cold
    private static Member override(DefinedClass type, String key, Class<?> restriction) {
        if (type == null) {
            return null;
        }
        Member inherited = override(type.superclass, key, restriction);
        Member own = type.declared(key);
        boolean overrides = own != null && own.isVirtual() && (restriction == null
                || Access.sharePackage(type.mirror, restriction)
                || inherited != null && !inherited.isPackagePrivate());
        return overrides ? own : inherited;
    }

    /** Null if there is none. */
    @Cold
    private static Member defaultMethod(Class<?> type, String key) {
        Member found = null;
        for (Member method : Resolution.inInterfaces(type, key)) {
            if (Modifier.isAbstract(method.flags)) {
                continue;
            }
            if (found != null) {
                throw new IncompatibleClassChangeError(
                        "Conflicting default methods: " + found.describe() + " and " + method.describe());
            }
            found = method;
        }
        return found;
    }

    /** What {@code invokespecial} runs if this class's code names {@code named} (JVMS 6.5). */
    @Cold
    Callee special(Class<?> named, Callee resolved) {
        if (!resolved.isVirtual()) {
            return resolved;
        }
        boolean isSuperCall = !named.isInterface() && named != type.mirror;
        Class<?> start = isSuperCall && !type.mirror.isInterface() ? type.mirror.getSuperclass() : named;
        String key = resolved.key();
        Class<?> above = start;
        for (; above != null && DefinedClass.of(above) != null; above = above.getSuperclass()) {
            if (DefinedClass.of(above).declared(key) instanceof Callee own && !own.isStatic()) {
                return own;
            }
        }
        // The compiler has selected among the supertypes of a compiled class, but not those that defined ones add.
        Member ofInterface = resolved.holder.isInterface() ? defaultMethod(start, key) : null;
        if (ofInterface instanceof DefinedMethod defined) {
            return defined;
        }
        Member chosen = ofInterface != null ? ofInterface : resolved;
        boolean isInherited = above != null && chosen.holder.isAssignableFrom(above);
        Callee inherited = isInherited ? Surface.find(above).superCall(key) : null;
        return inherited != null ? inherited : superCall(chosen);
    }

    /** Runs just this compiled method or constructor on a shell. */
    @Cold
    static Callee superCall(Member method) {
        OpenClass open = Surface.find(method.holder);
        Callee callee = open == null ? null : open.superCall(method.key());
        if (callee == null) {
            throw Modifier.isAbstract(method.flags)
                    ? new AbstractMethodError(method.describe())
                    : Resolution.miss(method);
        }
        return callee;
    }

    @Cold
    private static LinkageError missIn(OpenClass base, Callee method) {
        return Surface.miss("the " + Member.describe(base.type, method.name, method.descriptor), base.type.getName());
    }

    @Cold
    static LinkageError notImplemented(Class<?> type, String key) {
        return new AbstractMethodError("Receiver class " + type.getName() + " does not define or inherit an "
                + "implementation of the resolved method " + key.replace(".", ""));
    }

    @Cold
    static LinkageError notAnInstance(Class<?> type, Member method) {
        return new IncompatibleClassChangeError("Class " + type.getName()
                + " does not implement the requested interface " + method.holder.getName());
    }
}
