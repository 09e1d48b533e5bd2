package cortado.runtime.define;

import cortado.runtime.Release;
import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;

/** A class file whose format has been checked (JVMS 4.8). Nothing in it is resolved, and its code is not decoded. */
@Cold
final class ClassFile {
    private static final int MAGIC = 0xcafe_babe;
    private static final int FIRST_VERSION = 45;
    private static final int MODULE = 0x8000;
    private static final int MAX_ARGUMENT_SLOTS = 255;

    /** The minor version is in the high half. */
    final int version;
    final ConstantPool pool;
    final int flags;
    final String name;
    // Indices in the pool.
    final int superclass;
    final int[] interfaces;
    final Declaration[] fields;
    final Declaration[] methods;
    final Attributes attributes;

    /** A field or a method. */
    static final class Declaration {
        final int flags;
        final String name;
        final String descriptor;
        final Attributes attributes;

        Declaration(Input input, ConstantPool pool) {
            flags = input.u2();
            name = pool.utf8(input.u2());
            descriptor = pool.utf8(input.u2());
            attributes = new Attributes(input, pool);
        }
    }

    ClassFile(byte[] bytes) {
        Input input = new Input(bytes);
        int magic = input.s4();
        require(magic == MAGIC, "Incompatible magic value " + (magic & 0xffff_ffffL));
        version = input.s4();
        int newest = FIRST_VERSION - 1 + Release.feature();
        if (major() < FIRST_VERSION || major() > newest) {
            throw new UnsupportedClassVersionError(
                    "class file version " + major() + " is not between " + FIRST_VERSION + " and " + newest);
        }
        pool = new ConstantPool(input);
        flags = input.u2();
        name = pool.className(input.u2());
        superclass = pool.require(input.u2(), ConstantPool.CLASS);
        interfaces = input.indices();
        fields = declarations(input, false);
        methods = declarations(input, true);
        attributes = new Attributes(input, pool);
        require(input.isAtEnd(), "Extra bytes at the end");
        checkHeader();
    }

    int major() {
        return version & 0xffff;
    }

    private void checkHeader() {
        require(!name.startsWith("[") && !pool.className(superclass).startsWith("["), "Bad class name");
        boolean isAbstract = (flags & (Modifier.ABSTRACT | Modifier.INTERFACE)) != 0;
        require((flags & MODULE) == 0 && !(isAbstract && Modifier.isFinal(flags)), "Illegal class modifiers");
        require(!Modifier.isInterface(flags) || pool.className(superclass).equals("java/lang/Object"),
                "Interfaces must have java.lang.Object as superclass");
        Set<String> names = new HashSet<>();
        for (int index : interfaces) {
            require(names.add(pool.className(index)), "Duplicate interface name");
        }
    }

    private Declaration[] declarations(Input input, boolean areMethods) {
        Declaration[] members = new Declaration[input.u2()];
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < members.length; i++) {
            Declaration member = members[i] = new Declaration(input, pool);
            boolean isLegal = Descriptors.isMemberName(member.name)
                    && Integer.bitCount(member.flags & Member.VISIBILITY) < 2
                    && (areMethods ? isLegalMethod(member) : Descriptors.isFieldType(member.descriptor));
            require(isLegal, "Illegal member " + member.name + " " + member.descriptor);
            require(keys.add(Member.key(member.name, member.descriptor)), "Duplicate member " + member.name);
        }
        return members;
    }

    private static boolean isLegalMethod(Declaration method) {
        boolean isConstructor = method.name.equals(Member.CONSTRUCTOR);
        boolean isSpecial = isConstructor || method.name.equals(Member.INITIALIZER);
        boolean needsCode = (method.flags & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0;
        return Descriptors.isMethodType(method.descriptor)
                && Descriptors.argumentSlots(Descriptors.kindsOf(method.descriptor)) <= MAX_ARGUMENT_SLOTS
                && (isSpecial ? needsCode && method.descriptor.endsWith(")V") : !method.name.startsWith("<"))
                && !(isConstructor && Modifier.isStatic(method.flags))
                && needsCode == method.attributes.has("Code");
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new ClassFormatError(problem + " in class file " + (name == null ? "<Unknown>" : name));
        }
    }
}
