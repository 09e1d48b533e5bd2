package cortado.runtime.define;

import cortado.runtime.invoke.Direct;
import cortado.runtime.invoke.Handle;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * The JDK's own {@code Lookup}, which no check of access stops. Libraries that generate classes get it through
 * {@code Unsafe}. It still finds only the members that are linked.
 */
@Patch("java/lang/invoke/MethodHandles$Lookup")
@ForDefinedClasses
final class TrustedLookup {
    @Alias
    private static final int TRUSTED = -1;

    @Alias
    private static TrustedLookup IMPL_LOOKUP;

    @Alias
    private int allowedModes;

    @Alias
    private static native TrustedLookup in(Class<?> lookupClass, int modes);

    @Replace("<clinit>")
    static void initialize() {
        IMPL_LOOKUP = in(Object.class, TRUSTED);
    }

    @Previous("checkAccess")
    private native void checkUntrusted(java.lang.reflect.Member member) throws IllegalAccessException;

    @Replace
    private void checkAccess(java.lang.reflect.Member member) throws IllegalAccessException {
        if (allowedModes != TRUSTED) {
            checkUntrusted(member);
        }
    }

    @Previous("special")
    private native Handle untrustedSpecial(Method method, Class<?> caller) throws IllegalAccessException;

    @Replace
    private Handle special(Method method, Class<?> caller) throws IllegalAccessException {
        return allowedModes == TRUSTED
                ? Direct.of(MethodHandleInfo.REF_invokeSpecial, method, caller)
                : untrustedSpecial(method, caller);
    }

    @Previous("setter")
    private native Handle untrustedSetter(Field field, Class<?> holder) throws IllegalAccessException;

    @Replace
    private Handle setter(Field field, Class<?> holder) throws IllegalAccessException {
        return allowedModes == TRUSTED && !Modifier.isStatic(field.getModifiers())
                ? Direct.of(MethodHandleInfo.REF_putField, field, holder)
                : untrustedSetter(field, holder);
    }
}
