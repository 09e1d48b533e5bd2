package cortado.runtime.invoke;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.AccessChecks;
import cortado.runtime.reflect.Exposure;
import cortado.runtime.reflect.FieldPatch;
import cortado.runtime.reflect.Invoker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Finds members for handles. The methods are inlined or folded, so that constant classes and names show. */
@Patch("java/lang/invoke/MethodHandles$Lookup")
public final class LookupPatch {
    public static final int FULL_ACCESS = 0x5f;

    /** Only a program that can define classes sets this. */
    @Alias
    private static LookupPatch IMPL_LOOKUP;

    @Alias
    Class<?> lookupClass;

    @Alias
    int allowedModes;

    @Alias
    private LookupPatch(Class<?> lookupClass, Class<?> previous, int modes) {}

    static LookupPatch in(Class<?> lookupClass, int modes) {
        return new LookupPatch(lookupClass, null, modes);
    }

    /** A lookup that {@code MethodHandles.lookup} has made for a reflective accessor belongs to that one's caller. */
    public LookupPatch bindTo(Class<?> caller) {
        return lookupClass == Invoker.class ? in(caller, allowedModes) : this;
    }

    @Replace("<clinit>")
    static void initialize() {}

    /** Libraries that generate classes read that field through {@code Unsafe}, and do not expect null. */
    @Inline
    public static void refuseUnsetTrustedLookup(Field field) {
        if (IMPL_LOOKUP == null
                && field.getDeclaringClass() == MethodHandles.Lookup.class
                && field.getType() == MethodHandles.Lookup.class) {
            throw Unsupported.feature("the JDK's trusted Lookup without the interpreter of defined classes; build with "
                    + "a recording of a run that defines one, or with --open PATTERN");
        }
    }

    @Replace
    @Inline
    Handle findStatic(Class<?> holder, String name, MethodType type) throws ReflectiveOperationException {
        Exposure.ofNamed(holder, Exposure.METHODS, true, name);
        return direct(MethodHandleInfo.REF_invokeStatic, Resolution.method(holder, name, type, true), holder);
    }

    @Replace
    @Inline
    Handle findVirtual(Class<?> holder, String name, MethodType type) throws ReflectiveOperationException {
        if (holder == MethodHandle.class && (name.equals("invoke") || name.equals("invokeExact"))) {
            return Combinators.invoker(type, name.equals("invokeExact"));
        }
        Exposure.ofNamed(holder, Exposure.METHODS, true, name);
        return direct(virtualKind(holder), Resolution.method(holder, name, type, false), holder);
    }

    @Replace
    @Inline
    Handle findSpecial(Class<?> holder, String name, MethodType type, Class<?> caller)
            throws ReflectiveOperationException {
        Exposure.ofNamed(holder, Exposure.METHODS, true, name);
        return special(Resolution.special(holder, Resolution.method(holder, name, type, false), caller), caller);
    }

    @Replace
    @Inline
    Handle findConstructor(Class<?> holder, MethodType type) throws ReflectiveOperationException {
        Exposure.ofAll(holder, Exposure.CONSTRUCTORS, false);
        return unreflectConstructor(Resolution.constructor(holder, type));
    }

    @Replace
    @Inline
    Handle bind(Object receiver, String name, MethodType type) throws ReflectiveOperationException {
        Handle unbound = findVirtual(receiver.getClass(), name, type);
        return Handle.of(unbound.bindTo(receiver).handle().withVarargs(unbound.handle().isVarargsCollector()));
    }

    @Replace
    @Inline
    Handle findGetter(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return direct(MethodHandleInfo.REF_getField, Resolution.field(holder, name, type, false), holder);
    }

    @Replace
    @Inline
    Handle findStaticGetter(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return direct(MethodHandleInfo.REF_getStatic, Resolution.field(holder, name, type, true), holder);
    }

    @Replace
    @Inline
    Handle findSetter(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return setter(Resolution.field(holder, name, type, false), holder);
    }

    @Replace
    @Inline
    Handle findStaticSetter(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return setter(Resolution.field(holder, name, type, true), holder);
    }

    @Replace
    Handle unreflect(Method method) throws IllegalAccessException {
        Class<?> holder = method.getDeclaringClass();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return direct(isStatic ? MethodHandleInfo.REF_invokeStatic : virtualKind(holder), method, holder);
    }

    @Replace
    @Inline
    Handle unreflectSpecial(Method method, Class<?> caller) throws IllegalAccessException {
        return special(Resolution.special(method.getDeclaringClass(), method, caller), caller);
    }

    private Handle special(Method method, Class<?> caller) throws IllegalAccessException {
        boolean isCaller = caller == lookupClass || caller.isInterface() && caller.isAssignableFrom(lookupClass);
        if (!isCaller || (allowedModes & Modifier.PRIVATE) == 0) {
            throw new IllegalAccessException("no private access for invokespecial: " + caller + ", from " + this);
        }
        return direct(MethodHandleInfo.REF_invokeSpecial, method, caller);
    }

    @Replace
    Handle unreflectConstructor(Constructor<?> constructor) throws IllegalAccessException {
        return direct(MethodHandleInfo.REF_newInvokeSpecial, constructor, constructor.getDeclaringClass());
    }

    @Replace
    Handle unreflectGetter(Field field) throws IllegalAccessException {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        int kind = isStatic ? MethodHandleInfo.REF_getStatic : MethodHandleInfo.REF_getField;
        return direct(kind, field, field.getDeclaringClass());
    }

    @Replace
    Handle unreflectSetter(Field field) throws IllegalAccessException {
        return setter(field, field.getDeclaringClass());
    }

    private Handle setter(Field field, Class<?> holder) throws IllegalAccessException {
        if (Modifier.isFinal(field.getModifiers()) && (!isAccessible(field) || FieldPatch.of(field).isImmutable())) {
            throw new IllegalAccessException("final field has no write access: " + field);
        }
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        return direct(isStatic ? MethodHandleInfo.REF_putStatic : MethodHandleInfo.REF_putField, field, holder);
    }

    private static int virtualKind(Class<?> holder) {
        return holder.isInterface() ? MethodHandleInfo.REF_invokeInterface : MethodHandleInfo.REF_invokeVirtual;
    }

    @SuppressWarnings("deprecation")
    private static boolean isAccessible(Member member) {
        return ((AccessibleObject) member).isAccessible();
    }

    private Handle direct(int kind, Member member, Class<?> receiver) throws IllegalAccessException {
        if (member.getName().equals("lookup") && member.getDeclaringClass() == MethodHandles.class) {
            throw Unsupported.feature("a method handle for MethodHandles.lookup, which depends on its caller");
        }
        if (isAccessible(member)) {
            return Direct.of(kind, member, receiver);
        }
        checkAccess(member);
        // A protected member of another package can be used only on the caller's own instances (JVMS 5.4.4).
        boolean isNarrowed = Modifier.isProtected(member.getModifiers())
                && receiver.isAssignableFrom(lookupClass)
                && !member.getDeclaringClass().getPackageName().equals(lookupClass.getPackageName());
        return Direct.of(kind, member, isNarrowed ? lookupClass : receiver);
    }

    private void checkAccess(Member member) throws IllegalAccessException {
        int access = member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE);
        int mode = access == 0 || access == Modifier.PROTECTED ? access | MethodHandles.Lookup.PACKAGE : access;
        boolean hasMode = access == Modifier.PUBLIC || (allowedModes & mode) != 0;
        if (!hasMode || !AccessChecks.allows(lookupClass, member, null)) {
            throw new IllegalAccessException("member is not accessible: " + member + ", from " + this);
        }
    }

    /** Checks no access. */
    static MemberInfo reveal(Handle handle) {
        if (handle.asFixedArity() instanceof Direct direct) {
            return direct.info();
        }
        throw new IllegalArgumentException("not a direct method handle");
    }

    @Replace
    MethodHandleInfo revealDirect(Handle handle) {
        MemberInfo info = reveal(handle);
        try {
            checkAccess(info.member);
        } catch (IllegalAccessException denied) {
            throw new IllegalArgumentException(denied);
        }
        return info;
    }

    @Replace
    @Fold
    VarHandle findVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return findVariable(holder, name, type, 1);
    }

    @Replace
    @Fold
    VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return findVariable(holder, name, type, 0);
    }

    private VarHandle findVariable(Class<?> holder, String name, Class<?> type, int coordinates)
            throws ReflectiveOperationException {
        VarHandle handle = VariableHandle.ofField(holder, name, false);
        if (handle == null || handle.varType() != type) {
            throw new NoSuchFieldException("no such field: " + holder.getName() + "." + name + "/" + type.getName());
        }
        if (handle.coordinateTypes().size() != coordinates) {
            throw new IllegalAccessException("no such field: " + holder.getName() + "." + name);
        }
        // The JDK's own lookups are trusted, which keeps its private fields out of reflection.
        if (allowedModes != FULL_ACCESS || ClassPatch.of(lookupClass).isApplication()) {
            checkAccess(Resolution.field(holder, name));
        }
        return handle;
    }

    @Replace
    VarHandle unreflectVarHandle(Field field) throws IllegalAccessException {
        checkAccess(field);
        return VariableHandle.ofField(field, false);
    }

    @Replace
    @Inline
    Class<?> findClass(String name) throws ClassNotFoundException {
        return Classes.require(name, true);
    }

    @Replace
    @Inline
    Class<?> ensureInitialized(Class<?> type) {
        Classes.initialize(type);
        return type;
    }

    @Replace
    Class<?> defineClass(byte[] bytes) {
        throw Unsupported.definingClasses();
    }

    @Replace
    LookupPatch defineHiddenClass(byte[] bytes, boolean initializes, MethodHandles.Lookup.ClassOption[] options) {
        throw Unsupported.definingClasses();
    }

    @Replace
    LookupPatch defineHiddenClassWithClassData(
            byte[] bytes, Object data, boolean initializes, MethodHandles.Lookup.ClassOption[] options) {
        throw Unsupported.definingClasses();
    }
}
