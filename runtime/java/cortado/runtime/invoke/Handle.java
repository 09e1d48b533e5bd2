package cortado.runtime.invoke;

import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.util.Arrays;
import java.util.Objects;

/**
 * A method handle is a tree of these, which runs on boxed arguments. Where one is a constant, the compiler reads the
 * tree and writes plain code for it.
 */
@Patch("java/lang/invoke/MethodHandle")
public abstract class Handle {
    @Alias
    MethodType type;

    @Alias
    @Cache
    private Handle asTypeCache;

    @Replace
    Handle(MethodType type, Form unused) {
        this.type = Objects.requireNonNull(type);
    }

    @Patch("java/lang/invoke/LambdaForm")
    static final class Form {}

    @Replace("<clinit>")
    static void initialize() {}

    @Inline
    public static Handle of(MethodHandle handle) {
        return (Handle) (Object) handle;
    }

    @Inline
    public final MethodHandle handle() {
        return (MethodHandle) (Object) this;
    }

    /** Each argument and the result is of its exact type, or of that type's box. The array is the callee's. */
    abstract Object apply(Object[] arguments) throws Throwable;

    /** What {@code invokeExact} does. */
    public final Object callExactly(MethodType called, Object[] arguments) throws Throwable {
        if (called != type) {
            throw new WrongMethodTypeException(Release.feature() < 21
                    ? "expected " + type + " but found " + called
                    : "handle's method type " + type + " but found " + called);
        }
        return apply(arguments);
    }

    /** What {@code invoke} does. */
    public final Object call(MethodType called, Object[] arguments) throws Throwable {
        return asType(called).apply(arguments);
    }

    @Replace
    Object invokeWithArguments(Object[] arguments) throws Throwable {
        Object[] copy = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return call(MethodType.genericMethodType(copy.length), copy);
    }

    @Replace
    final Handle asType(MethodType wanted) {
        if (wanted == type) {
            return this;
        }
        if (asTypeCache == null || asTypeCache.type != wanted) {
            asTypeCache = convertTo(wanted);
        }
        return asTypeCache;
    }

    Handle convertTo(MethodType wanted) {
        if (!TypePatch.of(type).isConvertibleTo(wanted)) {
            throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        }
        return new Converted(wanted, this, false);
    }

    @Replace
    Handle bindTo(Object first) {
        return Combinators.insert(this, 0, TypePatch.of(type).leadingReferenceParameter().cast(first));
    }

    @Replace
    Handle asSpreader(int position, Class<?> arrayType, int length) {
        return Combinators.spread(asType(asSpreaderChecks(arrayType, position, length)), position, arrayType, length);
    }

    @Replace
    Handle asCollector(int position, Class<?> arrayType, int length) {
        asCollectorChecks(arrayType, position, length);
        return Combinators.gather(this, position, arrayType, length);
    }

    @Replace
    @Override
    public String toString() {
        return "MethodHandle" + type;
    }

    /** {@code describeConstable} asks the JDK's trusted lookup, which a module lacks. */
    @Redirect("java/lang/invoke/MethodHandles$Lookup")
    static MethodHandleInfo revealDirect(LookupPatch trusted, Handle handle) {
        return LookupPatch.reveal(handle);
    }

    @Alias
    native Handle asFixedArity();

    @Alias
    private native MethodType asSpreaderChecks(Class<?> arrayType, int position, int length);

    @Alias
    native boolean asCollectorChecks(Class<?> arrayType, int position, int length);
}
