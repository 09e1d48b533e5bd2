package cortado.runtime.define;

import cortado.runtime.link.Cold;

/** Resolves the constants of one class, each on its first use (JVMS 5.4.3). One that has failed fails again. */
final class Links {
    final DefinedClass owner;
    final ConstantPool pool;
    /** By index: the outcome, or null before there is one. */
    final Object[] resolved;

    private static final class Failed {
        final LinkageError error;

        Failed(LinkageError error) {
            this.error = error;
        }
    }

    /** The outcome of a dynamic constant that is null. */
    private static final Object NULL = new Object();

    Links(DefinedClass owner, ConstantPool pool) {
        this.owner = owner;
        this.pool = pool;
        resolved = new Object[pool.size()];
    }

    Class<?> classAt(int index) {
        return resolved[index] instanceof Class<?> type
                ? type
                : (Class<?>) get(pool.require(index, ConstantPool.CLASS));
    }

    /** For a handler. Its class may not be linked, which is no miss as long as no instance of it is thrown. */
    boolean isInstance(Throwable exception, int index) {
        if (resolved[index] == null && !owner.origin.isHidden) {
            String name = pool.className(index).replace('/', '.');
            Class<?> type = exception.getClass();
            while (type != null && !type.getName().equals(name)) {
                type = type.getSuperclass();
            }
            if (type == null) {
                return false;
            }
        }
        return classAt(index).isInstance(exception);
    }

    Variable fieldAt(int index) {
        return (Variable) get(index);
    }

    Callee methodAt(int index) {
        return (Callee) get(index);
    }

    /** A loadable constant. A number is boxed. */
    Object get(int index) {
        Object outcome = resolved[index] != null ? resolved[index] : settle(index);
        if (outcome instanceof Failed failed) {
            throw failed.error;
        }
        return outcome == NULL ? null : outcome;
    }

    /** If threads race, the first outcome stands. */
    @Cold
    private Object settle(int index) {
        Object outcome;
        try {
            outcome = resolve(index);
        } catch (LinkageError error) {
            outcome = new Failed(error);
        }
        if (resolved[index] == null) {
            resolved[index] = outcome == null ? NULL : outcome;
        }
        return resolved[index];
    }

    @Cold
    private Object resolve(int index) {
        return switch (pool.tag(index)) {
            case ConstantPool.INTEGER, ConstantPool.FLOAT, ConstantPool.LONG, ConstantPool.DOUBLE ->
                Boxing.box(pool.number(index), pool.kindOf(index));
            case ConstantPool.STRING -> pool.string(index).intern();
            case ConstantPool.CLASS -> resolveClass(pool.className(index));
            case ConstantPool.FIELD, ConstantPool.METHOD, ConstantPool.INTERFACE_METHOD -> resolveMember(index);
            case ConstantPool.METHOD_TYPE -> Handles.type(owner, pool.utf8(pool.first(index)));
            case ConstantPool.HANDLE -> Handles.of(new MemberHandle(this, index));
            case ConstantPool.DYNAMIC -> Handles.constant(new Bootstrap(this, index));
            default -> throw ConstantPool.invalid(index);
        };
    }

    @Cold
    private Class<?> resolveClass(String name) {
        Class<?> type = load(name);
        Access.requireClass(owner.mirror, type);
        return type;
    }

    /** Checks no access. A hidden class can name itself, though its loader cannot. */
    @Cold
    Class<?> load(String name) {
        return name.equals(owner.file.name) ? owner.mirror : Namespace.resolve(owner.origin.loader, name);
    }

    @Cold
    private Member resolveMember(int index) {
        Class<?> type = classAt(pool.first(index));
        String name = pool.name(index);
        String descriptor = pool.descriptor(index);
        int tag = pool.tag(index);
        if (tag != ConstantPool.FIELD && type.isInterface() != (tag == ConstantPool.INTERFACE_METHOD)) {
            throw new IncompatibleClassChangeError(type.isInterface()
                    ? "Found interface " + type.getName() + ", but class was expected"
                    : "Found class " + type.getName() + ", but interface was expected");
        }
        Member member = tag == ConstantPool.FIELD
                ? Resolution.field(type, name, descriptor)
                : SpecialMethods.resolve(owner, type, name, descriptor);
        Access.requireMember(owner.mirror, member);
        return member;
    }
}
