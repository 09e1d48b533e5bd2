package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A class that exists only at run time: that of a class file, or of a lambda or a proxy for such classes. */
final class DefinedClass {
    final Origin origin;
    /** Null for a lambda or a proxy, as is the next. */
    final ClassFile file;
    final Links links;
    final Class<?> mirror;

    /** Null if the superclass is compiled. */
    final DefinedClass superclass;
    /** The nearest compiled superclass. */
    final OpenClass base;
    /** Itself, and all its superclasses and interfaces. */
    final Class<?>[] supertypes;

    final Layout layout = new Layout();
    final Layout staticLayout = new Layout();
    final Instance statics = new Instance();
    final Selection selection = new Selection(this);
    final Initialization initialization = new Initialization(this);

    /** Null until reflection asks. */
    ReflectedMembers reflected;
    /** The proxy classes whose first defined interface this is. Null while there are none. */
    List<Class<?>> proxies;

    /** In the order of their declarations. */
    final List<Member> members = new ArrayList<>();
    private final Map<String, Member> byKey = new HashMap<>();

    /** The supertypes must be fit for it. */
    @Cold
    DefinedClass(Origin origin, ClassFile file, Header header) {
        this.origin = origin;
        this.file = file;
        links = file == null ? null : new Links(this, file.pool);
        superclass = of(header.superclass);
        base = superclass != null ? superclass.base : Surface.requireExtensible(header.superclass);
        mirror = Mirror.create(this, header);
        List<Class<?>> all = new ArrayList<>();
        addWithSupertypes(mirror, all);
        supertypes = all.toArray(new Class<?>[0]);
        if (superclass != null) {
            layout.numbers = superclass.layout.numbers;
            layout.references = superclass.layout.references;
        }
    }

    @Cold
    static void addWithSupertypes(Class<?> type, List<Class<?>> all) {
        if (type != null && !all.contains(type)) {
            all.add(type);
            addWithSupertypes(type.getSuperclass(), all);
            for (Class<?> implemented : type.getInterfaces()) {
                addWithSupertypes(implemented, all);
            }
        }
    }

    /** Null for a compiled class, and for any array class. */
    static DefinedClass of(Class<?> type) {
        return Mirror.mirrorOf(type).definition;
    }

    Attributes attributes() {
        return file == null ? Attributes.NONE : file.attributes;
    }

    /** Of two members with one key, the first stays. */
    void declare(Member member) {
        if (byKey.putIfAbsent(member.key(), member) == null) {
            members.add(member);
        }
    }

    Member declared(String key) {
        return byKey.get(key);
    }

    boolean isSubtypeOf(Class<?> type) {
        for (Class<?> above : supertypes) {
            if (above == type) {
                return true;
            }
        }
        return type == Object.class;
    }

    /** An instance on which no constructor has run. */
    Object allocate() {
        if (Modifier.isAbstract(mirror.getModifiers())) {
            throw new InstantiationError(mirror.getName());
        }
        initialization.ensure();
        return Instance.attach(base.allocator.run(), this);
    }
}
