package cortado.runtime.reflect;

import cortado.runtime.ClassAction;
import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;

/** Each listed method and constructor has one of these, the root of the copies that programs get. */
@Patch("java/lang/reflect/Executable")
public abstract class ExecutablePatch {
    // Only roots have these.
    public Invoker invoker;
    public Invoker specialInvoker;
    public byte[] typeAnnotations;
    public String[] parameterNames;
    public int[] parameterFlags;

    ExecutablePatch() {}

    @Inline
    public static ExecutablePatch of(Executable executable) {
        return (ExecutablePatch) (Object) executable;
    }

    @Inline
    public final Executable executable() {
        return (Executable) (Object) this;
    }

    public abstract ExecutablePatch original();

    @Alias
    public abstract Class<?>[] getSharedParameterTypes();

    /** Calls a method as Java source would, or makes an object with a constructor. */
    public final Invoker invoker() {
        return granted(original().invoker);
    }

    /** Runs just this method or constructor on a given object. */
    public final Invoker specialInvoker() {
        return granted(original().specialInvoker);
    }

    /** Null if the method cannot be called. */
    final Invoker grantedInvoker() {
        return original().invoker;
    }

    private Invoker granted(Invoker found) {
        if (found == null) {
            throw ReflectionMisses.ofMember(executable());
        }
        return found;
    }

    final void checkArguments(Object[] arguments) {
        Class<?>[] types = getSharedParameterTypes();
        int count = arguments == null ? 0 : arguments.length;
        if (count != types.length) {
            String counts = Release.feature() == 17 ? "" : ": " + count + " expected: " + types.length;
            throw new IllegalArgumentException("wrong number of arguments" + counts);
        }
        for (int index = 0; index < count; index++) {
            if (!Widening.fits(arguments[index], types[index])) {
                throw Widening.mismatch();
            }
        }
    }

    /** Only what the code itself throws is wrapped, and not a failure to initialise its class. */
    final Object call(Invoker target, Object receiver, Object[] arguments) throws InvocationTargetException {
        checkArguments(arguments);
        ClassAction initializer = ClassMembers.membersOf(executable().getDeclaringClass()).grantedInitializer();
        if (receiver == null && initializer != null) {
            initializer.run();
        }
        try {
            return target.invoke(receiver, arguments);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    @Replace
    byte[] getTypeAnnotationBytes0() {
        return original().typeAnnotations;
    }

    @Replace
    private ParameterPatch[] getParameters0() {
        ExecutablePatch root = original();
        if (root.parameterNames == null) {
            return null;
        }
        ParameterPatch[] parameters = new ParameterPatch[root.parameterNames.length];
        for (int index = 0; index < parameters.length; index++) {
            parameters[index] = new ParameterPatch(root.parameterNames[index], root.parameterFlags[index], this, index);
        }
        return parameters;
    }

    @Patch("java/lang/reflect/Parameter")
    static final class ParameterPatch {
        @Alias
        ParameterPatch(String name, int modifiers, ExecutablePatch executable, int index) {}
    }
}
