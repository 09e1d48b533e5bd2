package cortado.runtime.define;

import cortado.runtime.link.Cold;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.traces.Traces;
import java.lang.reflect.Modifier;

/** Derives a class from its file (JVMS 5.3.5). */
@Cold
final class Definitions {
    private Definitions() {}

    /** {@code expected} is a binary name, or null for any. */
    static Class<?> define(Origin origin, String expected, byte[] bytes) {
        if (expected != null && (expected.indexOf('/') >= 0 || expected.startsWith("["))) {
            throw new NoClassDefFoundError("IllegalName: " + expected);
        }
        ClassFile file = new ClassFile(bytes);
        if (expected != null && !expected.equals(file.name.replace('/', '.'))) {
            throw new NoClassDefFoundError(expected.replace('.', '/') + " (wrong name: " + file.name + ")");
        }
        return define(origin, file);
    }

    @RunTimeOnly
    static Class<?> define(Origin origin, ClassFile file) {
        // Only Java can put the interpreter's frames into a report.
        Traces.noteReader();
        String name = origin.nameFor(file.name);
        if (name.startsWith("java.") && origin.loader != null) {
            throw new SecurityException("Prohibited package name: " + packageOf(name));
        }
        Namespace namespace = Namespace.of(origin.loader);
        namespace.begin(name);
        try {
            DefinedClass type = derive(origin, file, name);
            if (!origin.isHidden) {
                namespace.add(type.mirror);
            }
            return type.mirror;
        } finally {
            namespace.end(name);
        }
    }

    static String packageOf(String binaryName) {
        return binaryName.substring(0, Math.max(binaryName.lastIndexOf('.'), 0));
    }

    private static DefinedClass derive(Origin origin, ClassFile file, String name) {
        Class<?>[] interfaces = new Class<?>[file.interfaces.length];
        for (int i = 0; i < interfaces.length; i++) {
            interfaces[i] = supertype(origin, file, file.interfaces[i], true);
        }
        Class<?> superclass = supertype(origin, file, file.superclass, false);
        DefinedClass type = new DefinedClass(origin, file, new Header(name, file.flags, superclass, interfaces));
        Access.requireClass(type.mirror, superclass);
        for (Class<?> implemented : interfaces) {
            Access.requireClass(type.mirror, implemented);
        }
        for (ClassFile.Declaration field : file.fields) {
            type.declare(new DefinedField(type, field));
        }
        for (ClassFile.Declaration method : file.methods) {
            type.declare(requireOverridable(new DefinedMethod(type, method)));
        }
        return type;
    }

    private static DefinedMethod requireOverridable(DefinedMethod method) {
        for (Class<?> type = method.holder; method.isVirtual() && (type = type.getSuperclass()) != null; ) {
            Member above = Resolution.declared(type, method.key());
            if (above != null && above.isVirtual() && Modifier.isFinal(above.flags)
                    && (!above.isPackagePrivate() || Access.sharePackage(method.holder, type))) {
                throw new IncompatibleClassChangeError(
                        "class " + method.holder.getName() + " overrides final " + above.describe());
            }
        }
        return method;
    }

    private static Class<?> supertype(Origin origin, ClassFile file, int index, boolean isInterface) {
        Class<?> type = Namespace.resolve(origin.loader, file.pool.className(index));
        boolean isPermitted = !Modifier.isFinal(type.getModifiers()) && permits(type, origin, file.name);
        if (type.isInterface() != isInterface || !isPermitted) {
            throw new IncompatibleClassChangeError("class " + file.name.replace('/', '.') + " cannot "
                    + (isInterface ? "implement " : "inherit from ") + type.getName());
        }
        requireExtensible(type);
        return type;
    }

    static void requireExtensible(Class<?> type) {
        if (DefinedClass.of(type) == null) {
            Surface.requireExtensible(type);
        }
    }

    /** The subclasses of a sealed class have names, and share its module and so its loader. */
    private static boolean permits(Class<?> type, Origin origin, String subclass) {
        DefinedClass defined = DefinedClass.of(type);
        if (defined == null) {
            OpenClass open = Surface.find(type);
            return open == null || !open.isSealed || !origin.isHidden && origin.loader == type.getClassLoader();
        }
        return !defined.attributes().has("PermittedSubclasses")
                || Nesting.lists(defined, "PermittedSubclasses", subclass);
    }
}
