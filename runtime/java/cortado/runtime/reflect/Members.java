package cortado.runtime.reflect;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.Unsupported;
import cortado.runtime.invoke.VariableHandle;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.Objects;

/** The members of classes that can be looked up at build time. */
@Patch("java/lang/Class")
final class Members {
    @Replace
    @Inline
    FieldPatch getDeclaredField(String name) throws NoSuchFieldException {
        FieldPatch field = findField(Objects.requireNonNull(name));
        if (field == null) {
            throw new NoSuchFieldException(name);
        }
        return field;
    }

    @Fold
    private FieldPatch findField(String name) {
        Class<?> holder = (Class<?>) (Object) this;
        int modifiers = fieldFlags(holder, name);
        if (modifiers < 0) {
            return null;
        }
        Class<?> type = VariableHandle.ofField(holder, name, true).varType();
        return new FieldPatch(holder, name, type, modifiers, false, 0, null, null);
    }

    @BuildTime("fieldFlags")
    private static int fieldFlags(Class<?> holder, String name) {
        throw Unsupported.feature("looking up a field whose class and name are not constants");
    }

    @Replace
    Object newInstance() {
        return BuildTimeObjects.instantiate((Class<?>) (Object) this);
    }

    @Patch("java/lang/reflect/Field")
    static final class FieldPatch {
        @Alias
        FieldPatch(
                Class<?> holder,
                String name,
                Class<?> type,
                int modifiers,
                boolean isTrustedFinal,
                int slot,
                String signature,
                byte[] annotations) {}
    }
}
