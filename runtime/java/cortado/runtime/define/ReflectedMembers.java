package cortado.runtime.define;

import cortado.runtime.link.Cold;
import cortado.runtime.reflect.ConstructorPatch;
import cortado.runtime.reflect.ExecutablePatch;
import cortado.runtime.reflect.FieldPatch;
import cortado.runtime.reflect.FieldReader;
import cortado.runtime.reflect.FieldWriter;
import cortado.runtime.reflect.Invoker;
import cortado.runtime.reflect.MethodPatch;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The root {@code Field}s, {@code Method}s and {@code Constructor}s of a defined class. Making one loads its types. */
@Cold
final class ReflectedMembers {
    private static final Object[] NO_ARGUMENTS = {};

    private final DefinedClass type;
    private final Map<Member, java.lang.reflect.Member> roots = new HashMap<>();
    private Field[] fields;
    private Method[] methods;
    private Constructor<?>[] constructors;

    private ReflectedMembers(DefinedClass type) {
        this.type = type;
    }

    static ReflectedMembers of(DefinedClass type) {
        return type.reflected = type.reflected != null ? type.reflected : new ReflectedMembers(type);
    }

    static java.lang.reflect.Member rootOf(Member member) {
        ReflectedMembers members = of(DefinedClass.of(member.holder));
        return member instanceof Callee method ? members.executable(method) : members.field((Variable) member);
    }

    Field[] fields() {
        if (fields == null) {
            List<Field> all = new ArrayList<>();
            for (Member member : type.members) {
                if (member instanceof Variable field) {
                    all.add(field(field));
                }
            }
            fields = all.toArray(new Field[0]);
        }
        return fields;
    }

    Method[] methods() {
        return methods = methods != null ? methods : executables(false).toArray(new Method[0]);
    }

    Constructor<?>[] constructors() {
        return constructors = constructors != null ? constructors : executables(true).toArray(new Constructor<?>[0]);
    }

    private List<Executable> executables(boolean areConstructors) {
        List<Executable> all = new ArrayList<>();
        for (Member member : type.members) {
            if (member instanceof Callee method
                    && (areConstructors ? method.isConstructor() : !method.name.startsWith("<"))) {
                all.add(executable(method));
            }
        }
        return all;
    }

    private Field field(Variable member) {
        if (roots.get(member) instanceof Field known) {
            return known;
        }
        Attributes attributes = member.attributes();
        Class<?> declared = Namespace.resolveType(type.origin.loader, member.descriptor);
        FieldPatch root = new FieldPatch(member.holder, member.name.intern(), declared, member.flags, false, 0,
                attributes.signature(), attributes.annotations());
        root.typeAnnotations = attributes.typeAnnotations();
        root.reader = new FieldReader() {
            @Override
            public Object read(Object holder) {
                return member.getBoxed(holder);
            }
        };
        root.writer = new FieldWriter() {
            @Override
            public void write(Object holder, Object value) {
                member.putBoxed(holder, value);
            }
        };
        roots.put(member, root.field());
        return root.field();
    }

    private Executable executable(Callee member) {
        if (roots.get(member) instanceof Executable known) {
            return known;
        }
        Attributes attributes = member.attributes();
        Class<?>[] parameters = Namespace.resolveParameters(type.origin.loader, member.descriptor);
        int[] indices = attributes.table("Exceptions").indices();
        Class<?>[] thrown = new Class<?>[indices.length];
        for (int i = 0; i < thrown.length; i++) {
            thrown[i] = Nesting.load(type, indices[i]);
        }
        byte[] ofParameters = attributes.bytes("RuntimeVisibleParameterAnnotations");
        ExecutablePatch root = member.isConstructor()
                ? new ConstructorPatch(member.holder, parameters, thrown, member.flags, 0, attributes.signature(),
                        attributes.annotations(), ofParameters)
                : new MethodPatch(member.holder, member.name.intern(), parameters,
                        Namespace.resolveResult(type.origin.loader, member.descriptor), thrown, member.flags, 0,
                        attributes.signature(), attributes.annotations(), ofParameters,
                        attributes.bytes("AnnotationDefault"));
        root.typeAnnotations = attributes.typeAnnotations();
        root.invoker = new Accessor(member, false);
        root.specialInvoker = new Accessor(member, true);
        nameParameters(root, attributes.input("MethodParameters"));
        roots.put(member, root.executable());
        return root.executable();
    }

    private void nameParameters(ExecutablePatch root, Input table) {
        if (table == null) {
            return;
        }
        root.parameterNames = new String[table.u1()];
        root.parameterFlags = new int[root.parameterNames.length];
        for (int i = 0; i < root.parameterNames.length; i++) {
            int name = table.u2();
            root.parameterNames[i] = name == 0 ? null : type.file.pool.utf8(name);
            root.parameterFlags[i] = table.u2();
        }
    }

    static Method enclosingMethod(DefinedClass type) {
        return (Object) Nesting.enclosingMember(type) instanceof MethodPatch root
                ? (Method) root.copy().executable()
                : null;
    }

    static Constructor<?> enclosingConstructor(DefinedClass type) {
        return (Object) Nesting.enclosingMember(type) instanceof ConstructorPatch root
                ? (Constructor<?>) root.copy().executable()
                : null;
    }

    static RecordComponent[] components(DefinedClass type) {
        ConstantPool pool = type.file.pool;
        Input table = type.attributes().table("Record");
        RecordComponent[] components = new RecordComponent[table.u2()];
        for (int i = 0; i < components.length; i++) {
            String name = pool.utf8(table.u2());
            String descriptor = pool.utf8(table.u2());
            Member accessor = type.declared(Member.key(name, "()" + descriptor));
            if (accessor == null) {
                throw new NoSuchMethodError(Member.describe(type.mirror, name, "()" + descriptor));
            }
            Method method = (Method) ((MethodPatch) (Object) rootOf(accessor)).copy().executable();
            components[i] = ReflectionPatches.Component.create(method, new Attributes(table, pool));
        }
        return components;
    }

    private static final class Accessor extends Invoker {
        private final Callee member;
        /** Whether it runs just this method or constructor on the given object. */
        private final boolean isSpecial;

        Accessor(Callee member, boolean isSpecial) {
            this.member = member;
            this.isSpecial = isSpecial;
        }

        @Override
        public Object invoke(Object receiver, Object[] arguments) {
            Object[] given = arguments == null ? NO_ARGUMENTS : arguments;
            DefinedClass owner = DefinedClass.of(member.holder);
            if (member.isStatic()) {
                owner.initialization.ensure();
                return member.callBoxed(member.newArguments(given));
            }
            Object object = member.isConstructor() && !isSpecial ? owner.allocate() : receiver;
            boolean selects = member.isVirtual() && !member.isConstructor() && !isSpecial;
            Callee target = selects ? Instance.of(object).type.selection.of(member) : member;
            return target.callBoxed(member.newArguments(Boxing.prepend(object, given)));
        }
    }
}
