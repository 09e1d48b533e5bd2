package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;

/** Initialises a defined class (JVMS 5.5). Its monitor makes other threads wait, and lets the same one through. */
final class Initialization {
    private final DefinedClass type;
    private boolean hasStarted;
    private boolean hasFailed;
    private boolean isDone;

    Initialization(DefinedClass type) {
        this.type = type;
    }

    /** For any class, compiled or defined. */
    static void ensure(Class<?> type) {
        DefinedClass defined = DefinedClass.of(type);
        if (defined != null) {
            defined.initialization.ensure();
            return;
        }
        OpenClass open = Surface.find(type);
        if (open != null && open.initializer != null) {
            open.initializer.run();
        }
    }

    boolean isDone() {
        return isDone;
    }

    void ensure() {
        if (!isDone) {
            start();
        }
    }

    @Cold
    private synchronized void start() {
        if (hasFailed) {
            throw new NoClassDefFoundError("Could not initialize class " + type.mirror.getName());
        }
        if (hasStarted) {
            return;
        }
        hasStarted = true;
        try {
            run();
            isDone = true;
        } catch (Throwable thrown) {
            hasFailed = true;
            throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
        }
    }

    private void run() {
        type.statics.lay(type, type.staticLayout);
        for (Member member : type.members) {
            if (member instanceof DefinedMethod method && method.attributes().has("Code")) {
                // A JVM would verify all of the class's code at this point.
                method.code();
            } else if (member instanceof DefinedField field && field.isStatic()) {
                assignConstant(field);
            }
        }
        if (!type.mirror.isInterface()) {
            ensure(type.mirror.getSuperclass());
            ensureInterfacesOf(type.mirror);
        }
        if (type.declared(Member.key(Member.INITIALIZER, "()V")) instanceof Callee initializer) {
            initializer.newArguments().call();
        }
    }

    private void assignConstant(DefinedField field) {
        Input value = field.attributes().input("ConstantValue");
        if (value == null) {
            return;
        }
        ConstantPool pool = type.file.pool;
        if (field.kind == 'L') {
            type.statics.setReference(field.index, pool.string(value.u2()).intern());
        } else {
            type.statics.numbers[field.index] = Boxing.narrow(pool.number(value.u2()), field.kind);
        }
    }

    private static void ensureInterfacesOf(Class<?> type) {
        for (Class<?> implemented : type.getInterfaces()) {
            ensureInterfacesOf(implemented);
            if (hasDefaultMethod(implemented)) {
                ensure(implemented);
            }
        }
    }

    private static boolean hasDefaultMethod(Class<?> type) {
        DefinedClass defined = DefinedClass.of(type);
        if (defined == null) {
            return Surface.find(type).hasDefaultMethod;
        }
        for (Member member : defined.members) {
            if (member instanceof Callee && (member.flags & (Modifier.ABSTRACT | Modifier.STATIC)) == 0) {
                return true;
            }
        }
        return false;
    }
}
