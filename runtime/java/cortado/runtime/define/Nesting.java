package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;

/** What a class file says of the classes around and inside its own. Each answer may load classes. */
@Cold
final class Nesting {
    private Nesting() {}

    /** A class's entry in its own {@code InnerClasses}. {@code outer} is an index, and zero unless it is a member. */
    record Entry(int outer, String simpleName, int flags) {}

    /** Null for a top-level class. */
    static Entry entryOf(DefinedClass type) {
        Input table = type.attributes().table("InnerClasses");
        for (int left = type.origin.isHidden ? 0 : table.u2(); left > 0; left--) {
            ConstantPool pool = type.file.pool;
            boolean isOwn = pool.className(table.u2()).equals(type.file.name);
            int outer = table.u2();
            int name = table.u2();
            int flags = table.u2();
            if (isOwn) {
                return new Entry(outer, name == 0 ? null : pool.utf8(name), flags);
            }
        }
        return null;
    }

    static Class<?> declaringClass(DefinedClass type) {
        Entry entry = entryOf(type);
        return entry == null || entry.outer == 0 ? null : load(type, entry.outer);
    }

    static Class<?> enclosingClass(DefinedClass type) {
        Input method = type.attributes().input("EnclosingMethod");
        return method == null ? declaringClass(type) : load(type, method.u2());
    }

    /** The root of its reflective object, or null. A compiled class has no defined ones inside its methods. */
    static Executable enclosingMember(DefinedClass type) {
        Input method = type.attributes().input("EnclosingMethod");
        DefinedClass outer = method == null ? null : DefinedClass.of(load(type, method.u2()));
        int index = outer == null ? 0 : method.u2();
        if (index == 0) {
            return null;
        }
        ConstantPool pool = type.file.pool;
        pool.require(index, ConstantPool.NAME_AND_TYPE);
        Member member = outer.declared(Member.key(pool.utf8(pool.first(index)), pool.utf8(pool.second(index))));
        return member instanceof Callee ? (Executable) ReflectedMembers.rootOf(member) : null;
    }

    static Class<?>[] declaredClasses(DefinedClass type) {
        List<Class<?>> members = new ArrayList<>();
        Input table = type.attributes().table("InnerClasses");
        for (int left = table.u2(); left > 0; left--) {
            int inner = table.u2();
            int outer = table.u2();
            table.skip(4);
            if (outer != 0 && type.file.pool.className(outer).equals(type.file.name)) {
                members.add(load(type, inner));
            }
        }
        return members.toArray(new Class<?>[0]);
    }

    /** A class whose host cannot be loaded, or does not list it, is its own (JVMS 5.4.4). */
    static Class<?> nestHost(DefinedClass type) {
        if (type.origin.isHidden) {
            return type.origin.nestmate == null ? type.mirror : type.origin.nestmate.getNestHost();
        }
        Input attribute = type.attributes().input("NestHost");
        Class<?> named = attribute == null ? null : loadIfPossible(type, attribute.u2());
        DefinedClass host = named == null ? null : DefinedClass.of(named);
        boolean isMember = host != null && lists(host, "NestMembers", type.file.name)
                && Access.sharePackage(named, type.mirror);
        return isMember ? named : type.mirror;
    }

    /** Whether an attribute that is a list of classes has this internal name. */
    static boolean lists(DefinedClass type, String attribute, String name) {
        for (int index : type.attributes().table(attribute).indices()) {
            if (type.file.pool.className(index).equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Adds those of an attribute's classes that can be loaded, and gives all. */
    static Class<?>[] addListed(DefinedClass type, String attribute, List<Class<?>> classes) {
        for (int index : type.attributes().table(attribute).indices()) {
            Class<?> listed = loadIfPossible(type, index);
            if (listed != null) {
                classes.add(listed);
            }
        }
        return classes.toArray(new Class<?>[0]);
    }

    static Class<?> load(DefinedClass type, int index) {
        return type.links.load(type.file.pool.className(index));
    }

    private static Class<?> loadIfPossible(DefinedClass type, int index) {
        try {
            return load(type, index);
        } catch (NoClassDefFoundError absent) {
            return null;
        }
    }
}
