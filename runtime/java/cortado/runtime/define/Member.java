package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;

/** A field or a method that interpreted code can use: one of a defined class, or an opened one of a compiled class. */
abstract class Member {
    static final String CONSTRUCTOR = "<init>";
    static final String INITIALIZER = "<clinit>";
    static final int VISIBILITY = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;

    final Class<?> holder;
    final int flags;
    final String name;
    final String descriptor;

    Member(Class<?> holder, int flags, String name, String descriptor) {
        this.holder = holder;
        this.flags = flags;
        this.name = name;
        this.descriptor = descriptor;
    }

    /** Tells the members of a class apart. Neither a name nor a descriptor can have a dot. */
    @Cold
    static String key(String name, String descriptor) {
        return name + "." + descriptor;
    }

    final String key() {
        return key(name, descriptor);
    }

    final boolean isStatic() {
        return Modifier.isStatic(flags);
    }

    /** Whether a subtype can inherit and override it. */
    final boolean isVirtual() {
        return (flags & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
    }

    final boolean isPackagePrivate() {
        return (flags & VISIBILITY) == 0;
    }

    Attributes attributes() {
        return Attributes.NONE;
    }

    final String describe() {
        return describe(holder, name, descriptor);
    }

    @Cold
    static String describe(Class<?> holder, String name, String descriptor) {
        boolean isMethod = descriptor.startsWith("(");
        return (isMethod ? "method " : "field ") + holder.getName() + "." + name + (isMethod ? descriptor : "");
    }
}
