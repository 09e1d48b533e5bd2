package cortado.runtime.reflect;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Each listed field has one of these, the root of the copies that programs get. */
@Patch("java/lang/reflect/Field")
public final class FieldPatch {
    @Alias
    private FieldPatch root;

    // Only roots have these.
    public FieldReader reader;
    public FieldWriter writer;
    public byte[] typeAnnotations;

    @Alias
    private FieldAccessContract fieldAccessor;

    @Alias
    private FieldAccessContract overrideFieldAccessor;

    @Alias
    public FieldPatch(
            Class<?> holder,
            String name,
            Class<?> type,
            int modifiers,
            boolean isTrustedFinal,
            int slot,
            String signature,
            byte[] annotations) {}

    @Inline
    public static FieldPatch of(Field field) {
        return (FieldPatch) (Object) field;
    }

    @Inline
    public Field field() {
        return (Field) (Object) this;
    }

    public FieldPatch original() {
        return root == null ? this : root;
    }

    /** The holder must have the field. */
    public Object read(Object holder) {
        FieldReader granted = original().reader;
        if (granted == null) {
            throw ReflectionMisses.ofMember(field());
        }
        return granted.read(holder);
    }

    /** The holder must have the field, and the value must fit it. */
    public void write(Object holder, Object value) {
        FieldWriter granted = original().writer;
        if (granted == null) {
            throw ReflectionMisses.ofMember(field());
        }
        granted.write(holder, value);
    }

    /** Whether the field is final, and stays so when it is made accessible. */
    public boolean isImmutable() {
        int modifiers = field().getModifiers();
        Class<?> holder = field().getDeclaringClass();
        return Modifier.isFinal(modifiers) && (Modifier.isStatic(modifiers) || holder.isRecord() || holder.isHidden());
    }

    @Alias
    public native FieldPatch copy();

    @Replace
    private byte[] getTypeAnnotationBytes0() {
        return original().typeAnnotations;
    }

    @Replace
    @Jdk(until = 17)
    private FieldAccessContract acquireFieldAccessor(boolean isAccessible) {
        return newAccessor(isAccessible);
    }

    @Replace
    @Jdk(since = 18)
    private FieldAccessContract acquireFieldAccessor() {
        return newAccessor(false);
    }

    @Replace
    @Jdk(since = 18)
    private FieldAccessContract acquireOverrideFieldAccessor() {
        return newAccessor(true);
    }

    @Cache
    private FieldAccessContract newAccessor(boolean isAccessible) {
        if (isAccessible) {
            return overrideFieldAccessor = new FieldAccess(this, isImmutable());
        }
        return fieldAccessor = new FieldAccess(this, Modifier.isFinal(field().getModifiers()));
    }
}
