package cortado.runtime.invoke;

import cortado.runtime.link.Inline;
import java.lang.invoke.CallSite;
import java.lang.invoke.WrongMethodTypeException;

/** Runs bootstrap methods (JVMS 5.4.3.6). The compiler keeps each outcome in a static field of a class of its own. */
public final class Bootstraps {
    private Bootstraps() {}

    /** The outcome of a failure, which every later use throws again. */
    private static final class Failed {
        final Error error;

        Failed(Throwable thrown) {
            error = thrown instanceof Error own ? own : new BootstrapMethodError(thrown);
        }
    }

    public static Object constant(Class<?> caller, Handle method, String name, Object type, Object[] arguments) {
        try {
            return Converted.implicitly(run(caller, method, name, type, arguments), (Class<?>) type);
        } catch (Throwable thrown) {
            return new Failed(thrown);
        }
    }

    /** Gives the handle that the site calls. */
    public static Object callSite(Class<?> caller, Handle method, String name, Object type, Object[] arguments) {
        try {
            CallSite site = (CallSite) run(caller, method, name, type, arguments);
            if (site.type() != type) {
                throw new WrongMethodTypeException(site.getTarget() + " should be of type " + type);
            }
            return site.dynamicInvoker();
        } catch (Throwable thrown) {
            return new Failed(thrown);
        }
    }

    private static Object run(Class<?> caller, Handle method, String name, Object type, Object[] arguments)
            throws Throwable {
        Object lookup = LookupPatch.in(caller, LookupPatch.FULL_ACCESS);
        return method.invokeWithArguments(Combinators.splice(arguments, 0, 0, lookup, name, type));
    }

    @Inline
    public static Object value(Object outcome) {
        if (outcome instanceof Failed failed) {
            throw failed.error;
        }
        return outcome;
    }
}
