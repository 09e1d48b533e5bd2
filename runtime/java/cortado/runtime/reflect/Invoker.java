package cortado.runtime.reflect;

/** Calls one method or constructor. The compiler writes a subclass for it, or a case in one of the {@link Switches}. */
public abstract class Invoker {
    protected Invoker() {}

    /** The arguments must fit the parameters. */
    public abstract Object invoke(Object receiver, Object[] arguments) throws Throwable;
}
