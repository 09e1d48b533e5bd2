package cortado.runtime.invoke;

import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodType;
import java.util.Objects;

/** Method types are interned in a table that any initialiser may add to at build time. */
@Patch("java/lang/invoke/MethodType")
@Cache
final class TypePatch {
    @Alias
    private FormPatch form;

    @Alias
    private TypePatch(Class<?> result, Class<?>[] parameters) {}

    private static final class Interned {
        static final Table<TypePatch, TypePatch> TYPES = new Table<>();
    }

    @Inline
    static TypePatch of(MethodType type) {
        return (TypePatch) (Object) type;
    }

    /** The type of a call site or a constant. */
    @Fold
    static MethodType constant(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters);
    }

    @Replace
    static TypePatch makeImpl(Class<?> result, Class<?>[] parameters, boolean isTrusted) {
        Class<?>[] own = parameters.clone();
        for (Class<?> parameter : own) {
            if (Objects.requireNonNull(parameter) == void.class) {
                throw new IllegalArgumentException("parameter type cannot be void");
            }
        }
        TypePatch type = new TypePatch(Objects.requireNonNull(result), own);
        TypePatch known = Interned.TYPES.get(type);
        if (known != null) {
            return known;
        }
        type.form = FormPatch.findForm(type);
        Interned.TYPES.add(type, type);
        return type;
    }

    @Alias
    native boolean isConvertibleTo(MethodType other);

    @Alias
    native Class<?> leadingReferenceParameter();

    @Patch("java/lang/invoke/MethodTypeForm")
    static final class FormPatch {
        @Alias
        static native FormPatch findForm(TypePatch type);
    }
}
