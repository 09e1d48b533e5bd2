package cortado.runtime.define;

import cortado.runtime.ClassAction;
import cortado.runtime.lang.ClassTraits;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import java.lang.reflect.Modifier;

/**
 * Makes the class object of a defined class, with the fields that the compiler fills for any other. Only the
 * constructor stores to them, so the analysis still takes those of compiled classes as constants.
 */
@Patch("java/lang/Class")
@ForDefinedClasses
class Mirror {
    private static final int SUPER = 0x20;
    private static final int ENUM_FLAG = 0x4000;
    private static final int MODIFIERS = 0x7fff & ~SUPER;
    private static final int ALL_SORTS = 7;

    /** Null for a compiled class. */
    DefinedClass definition;

    @Alias private String name;
    @Alias private String simpleBinaryName;
    @Alias private String home;
    @Alias private int declaredModifiers;
    @Alias private int traits;
    @Alias private Class<?> superclass;
    @Alias private Class<?>[] directInterfaces;
    @Alias private ClassAction enumValues;
    @Alias private ClassAction initializer;
    @Alias private ClassAction grantedInitializer;
    @Alias private ClassAction allocator;
    @Alias private int completeSorts;
    @Alias boolean forwardsCalls;
    @Alias private String genericSignature;
    @Alias private byte[] rawAnnotations;
    @Alias private byte[] rawTypeAnnotations;
    @Alias int fileFlags;
    @Alias private int fileVersion;

    /** Lets the other patches of {@code Class} extend this one, to see its field. */
    Mirror() {}

    @Inline
    private Mirror(DefinedClass type, Header header, Nesting.Entry nesting) {
        boolean isInterface = Modifier.isInterface(header.flags);
        // Old class files need not mark an interface as abstract.
        int flags = (nesting == null ? header.flags : nesting.flags()) & ~Modifier.INTERFACE;
        int modifiers = flags & MODIFIERS | (isInterface ? Modifier.INTERFACE | Modifier.ABSTRACT : 0);
        definition = type;
        name = header.name;
        simpleBinaryName = nesting == null ? null : nesting.simpleName();
        Class<?> neighbour = type.origin.neighbour;
        home = neighbour != null ? mirrorOf(neighbour).home : Namespace.of(type.origin.loader).home;
        declaredModifiers = modifiers;
        traits = traitsOf(type, header);
        superclass = isInterface ? null : header.superclass;
        directInterfaces = header.interfaces;
        enumValues = (flags & ENUM_FLAG) != 0 && header.superclass == Enum.class ? ClassActions.enumValues(type) : null;
        initializer = ClassActions.initializer(type);
        grantedInitializer = ClassActions.initializer(type);
        allocator = Modifier.isAbstract(modifiers) ? null : ClassActions.allocator(type);
        completeSorts = ALL_SORTS;
        genericSignature = type.attributes().signature();
        rawAnnotations = type.attributes().annotations();
        rawTypeAnnotations = type.attributes().typeAnnotations();
        fileFlags = header.flags;
        fileVersion = type.file == null ? 0 : type.file.version;
    }

    @Cold
    static Class<?> create(DefinedClass type, Header header) {
        return (Class<?>) (Object) new Mirror(type, header, Nesting.entryOf(type));
    }

    @Inline
    static Mirror mirrorOf(Class<?> type) {
        return (Mirror) (Object) type;
    }

    @Cold
    private static int traitsOf(DefinedClass type, Header header) {
        Attributes attributes = type.attributes();
        boolean hasInitializer = false;
        for (int i = 0; type.file != null && i < type.file.methods.length; i++) {
            hasInitializer |= type.file.methods[i].name.equals(Member.INITIALIZER);
        }
        String comparable = type.file == null ? null : ";Ljava/lang/Comparable<L" + type.file.name + ";>;";
        boolean isComparable = attributes.signature() != null && attributes.signature().contains(comparable);
        return (type.origin.loader != null ? ClassTraits.APPLICATION : 0)
                | (type.origin.isHidden ? ClassTraits.HIDDEN : 0)
                | (attributes.has("Record") && header.superclass == Record.class ? ClassTraits.RECORD : 0)
                | (attributes.has("EnclosingMethod") ? ClassTraits.LOCAL_OR_ANONYMOUS : 0)
                | (isComparable ? ClassTraits.COMPARABLE_TO_ITSELF : 0)
                | (Surface.checksAssertions ? ClassTraits.ASSERTIONS : 0)
                | (hasInitializer ? ClassTraits.OWN_INITIALIZER : 0);
    }
}
