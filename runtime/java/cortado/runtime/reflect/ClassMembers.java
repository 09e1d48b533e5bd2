package cortado.runtime.reflect;

import cortado.runtime.ClassAction;
import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** The JDK searches the members that the compiler has listed. Each way in is inlined, so that constants show. */
@Patch("java/lang/Class")
public final class ClassMembers {
    // The compiler writes these.
    FieldPatch[] listedFields;
    MethodPatch[] listedMethods;
    ConstructorPatch[] listedConstructors;
    /** A bit for each sort of member of which all are listed. */
    private int completeSorts;
    /** The sorted hash codes of the unlisted methods' names, after "private " where due; null if not known. */
    private int[] unlistedMethods;
    /** Whether the methods that serialization looks for are listed. */
    private boolean hasSerialHooksListed;
    /** Whether this is a proxy class, for {@code Proxy} or for a lambda that is made at run time. */
    private boolean forwardsCalls;
    // The name of a missing class that one of these members mentions.
    private String missingInFields;
    private String missingInPublicFields;
    private String missingInMethods;
    private String missingInPublicMethods;
    private String missingInConstructors;
    private String missingInPublicConstructors;

    private ClassAction allocator;
    private ClassAction grantedInitializer;

    /** For each sort, the list in the {@link MemberTable} that has yet to take the place of the one above. */
    MemberRows[] packedLists;

    private Inherited inherited;

    private ClassMembers() {}

    @Inline
    public static ClassMembers membersOf(Class<?> type) {
        return (ClassMembers) (Object) type;
    }

    @Inline
    private Class<?> self() {
        return (Class<?>) (Object) this;
    }

    boolean hasListed(int sort) {
        return (completeSorts >> sort & 1) != 0 || self().isArray() || self().isPrimitive() || isGenerated();
    }

    boolean hasListedMethods(String name, boolean includesPrivate) {
        return unlistedMethods != null
                && !NotLinked.isAmong(unlistedMethods, name)
                && !(includesPrivate && NotLinked.isAmong(unlistedMethods, "private ".concat(name)));
    }

    boolean hasListedSerialHooks() {
        return hasSerialHooksListed || hasListed(Exposure.METHODS);
    }

    boolean forwardsCalls() {
        return forwardsCalls;
    }

    /** Whether the compiler made the class, for a lambda or a proxy. */
    public boolean isGenerated() {
        return forwardsCalls || self().isHidden();
    }

    /** Whether the class is one of the runtime's, which a program can use only through its supertypes. */
    boolean isStandIn() {
        return self().getName().startsWith("cortado.runtime.");
    }

    Object allocate() throws InstantiationException {
        if (allocator != null) {
            return allocator.run();
        }
        if (Modifier.isAbstract(self().getModifiers())) {
            throw new InstantiationException(self().getName());
        }
        throw ReflectionMisses.of("allocating " + self().getName() + " was", self());
    }

    /** Null for a class of the JDK, whose initialisation has no effect that shows before its first use. */
    public ClassAction grantedInitializer() {
        return grantedInitializer;
    }

    // Method handles resolve one member, and so are not stopped by a missing class in another.

    public FieldPatch[] listedFields() {
        if (MemberTable.isInUse()) {
            MemberTable.unpackFields(self());
        }
        return listedFields == null ? new FieldPatch[0] : listedFields;
    }

    public MethodPatch[] listedMethods() {
        if (MemberTable.isInUse()) {
            MemberTable.unpackMethods(self());
        }
        return listedMethods == null ? new MethodPatch[0] : listedMethods;
    }

    public ConstructorPatch[] listedConstructors() {
        if (forwardsCalls) {
            return ProxyMembers.constructorsOf(self());
        }
        if (MemberTable.isInUse()) {
            MemberTable.unpackConstructors(self());
        }
        return listedConstructors == null ? new ConstructorPatch[0] : listedConstructors;
    }

    @Replace
    FieldPatch[] privateGetDeclaredFields(boolean onlyPublic) {
        refuseIfMissing(onlyPublic ? missingInPublicFields : missingInFields);
        return onlyPublic ? keepPublic(listedFields()) : listedFields();
    }

    @Replace
    MethodPatch[] privateGetDeclaredMethods(boolean onlyPublic) {
        if (forwardsCalls) {
            return ProxyMembers.methodsOf(self());
        }
        refuseIfMissing(onlyPublic ? missingInPublicMethods : missingInMethods);
        return onlyPublic ? keepPublic(listedMethods()) : listedMethods();
    }

    @Replace
    ConstructorPatch[] privateGetDeclaredConstructors(boolean onlyPublic) {
        refuseIfMissing(onlyPublic ? missingInPublicConstructors : missingInConstructors);
        return onlyPublic ? keepPublic(listedConstructors()) : listedConstructors();
    }

    void requireFieldTypes() {
        refuseIfMissing(missingInFields);
    }

    static void refuseIfMissing(String className) {
        if (className != null) {
            throw new NoClassDefFoundError(className);
        }
    }

    @Inline
    private static <T> T[] keepPublic(T[] members) {
        T[] kept = members.clone();
        int count = 0;
        for (T member : members) {
            if (Modifier.isPublic(((Member) member).getModifiers())) {
                kept[count++] = member;
            }
        }
        return Arrays.copyOf(kept, count);
    }

    /** At build time more members may yet be listed, so nothing is kept. */
    @Replace
    private Inherited reflectionData() {
        if (Stage.isBuildTime()) {
            return new Inherited(0);
        }
        if (inherited == null) {
            inherited = new Inherited(0);
        }
        return inherited;
    }

    @Patch("java/lang/Class$ReflectionData")
    static final class Inherited {
        @Alias
        Inherited(int redefinitions) {}
    }

    @Replace
    @Inline
    FieldPatch[] getDeclaredFields() {
        Exposure.ofAll(self(), Exposure.FIELDS, false);
        return copyFields(privateGetDeclaredFields(false));
    }

    @Replace
    @Inline
    FieldPatch[] getFields() {
        Exposure.ofAll(self(), Exposure.FIELDS, true);
        return copyFields(privateGetPublicFields());
    }

    @Replace
    @Inline
    MethodPatch[] getDeclaredMethods() {
        Exposure.ofAll(self(), Exposure.METHODS, false);
        return copyMethods(privateGetDeclaredMethods(false));
    }

    @Replace
    @Inline
    MethodPatch[] getMethods() {
        Exposure.ofAll(self(), Exposure.METHODS, true);
        return copyMethods(privateGetPublicMethods());
    }

    @Replace
    @Inline
    ConstructorPatch[] getDeclaredConstructors() {
        Exposure.ofAll(self(), Exposure.CONSTRUCTORS, false);
        return copyConstructors(privateGetDeclaredConstructors(false));
    }

    @Replace
    @Inline
    ConstructorPatch[] getConstructors() {
        Exposure.ofAll(self(), Exposure.CONSTRUCTORS, false);
        return copyConstructors(privateGetDeclaredConstructors(true));
    }

    @Replace
    @Inline
    FieldPatch getDeclaredField(String name) throws NoSuchFieldException {
        Exposure.ofNamed(self(), Exposure.FIELDS, false, name);
        return listedField(name, true);
    }

    @Replace
    @Inline
    FieldPatch getField(String name) throws NoSuchFieldException {
        Exposure.ofNamed(self(), Exposure.FIELDS, true, name);
        return listedField(name, false);
    }

    @Replace
    @Inline
    MethodPatch getDeclaredMethod(String name, Class<?>[] parameters) throws NoSuchMethodException {
        Exposure.ofNamed(self(), Exposure.METHODS, false, name);
        return listedMethod(name, parameters, true);
    }

    @Replace
    @Inline
    MethodPatch getMethod(String name, Class<?>[] parameters) throws NoSuchMethodException {
        Exposure.ofNamed(self(), Exposure.METHODS, true, name);
        return listedMethod(name, parameters, false);
    }

    @Replace
    @Inline
    ConstructorPatch getDeclaredConstructor(Class<?>[] parameters) throws NoSuchMethodException {
        Exposure.ofAll(self(), Exposure.CONSTRUCTORS, false);
        return getConstructor0(parameters, Member.DECLARED).copy();
    }

    @Replace
    @Inline
    ConstructorPatch getConstructor(Class<?>[] parameters) throws NoSuchMethodException {
        Exposure.ofAll(self(), Exposure.CONSTRUCTORS, false);
        return getConstructor0(parameters, Member.PUBLIC).copy();
    }

    @Alias
    @WithCaller
    native Object newInstance();

    @Inline
    Object newInstance(Class<?> caller) throws Throwable {
        Exposure.ofAll(self(), Exposure.CONSTRUCTORS, false);
        return instantiate(caller);
    }

    private Object instantiate(Class<?> caller) throws Throwable {
        try {
            return getConstructor0(null, Member.DECLARED).copy().newInstanceWithCaller(null, true, caller);
        } catch (NoSuchMethodException missing) {
            throw new InstantiationException(self().getName()).initCause(missing);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    FieldPatch listedField(String name, boolean isDeclared) throws NoSuchFieldException {
        FieldPatch field = isDeclared ? searchFields(privateGetDeclaredFields(false), name) : getField0(name);
        if (field == null) {
            throw new NoSuchFieldException(name);
        }
        return field.copy();
    }

    MethodPatch listedMethod(String name, Class<?>[] parameters, boolean isDeclared) throws NoSuchMethodException {
        MethodPatch method = isDeclared
                ? searchMethods(privateGetDeclaredMethods(false), name, parameters)
                : getMethod0(name, parameters);
        if (method == null) {
            throw new NoSuchMethodException(methodToString(name, parameters));
        }
        return method.copy();
    }

    /** The JDK's own makes a stream, which is much code for a message. */
    @Replace
    private String methodToString(String name, Class<?>[] parameters) {
        StringBuilder text = new StringBuilder(self().getName()).append('.').append(name).append('(');
        for (int index = 0; parameters != null && index < parameters.length; index++) {
            text.append(index == 0 ? "" : ",").append(parameters[index] == null ? null : parameters[index].getName());
        }
        return text.append(')').toString();
    }

    @Alias
    static native FieldPatch[] copyFields(FieldPatch[] roots);

    @Alias
    static native MethodPatch[] copyMethods(MethodPatch[] roots);

    @Alias
    static native ConstructorPatch[] copyConstructors(ConstructorPatch[] roots);

    @Alias
    private native FieldPatch[] privateGetPublicFields();

    @Alias
    private native MethodPatch[] privateGetPublicMethods();

    @Alias
    private static native FieldPatch searchFields(FieldPatch[] fields, String name);

    @Alias
    private static native MethodPatch searchMethods(MethodPatch[] methods, String name, Class<?>[] parameters);

    @Alias
    private native FieldPatch getField0(String name);

    @Alias
    private native MethodPatch getMethod0(String name, Class<?>[] parameters);

    @Alias
    native ConstructorPatch getConstructor0(Class<?>[] parameters, int which) throws NoSuchMethodException;
}
