package cortado.runtime.reflect;

/** The compiler writes a subclass for each method or constructor that reflection may call. */
public abstract class Invoker {
    Invoker() {}

    /** The arguments must fit the parameters. */
    public abstract Object invoke(Object receiver, Object[] arguments) throws Throwable;
}
