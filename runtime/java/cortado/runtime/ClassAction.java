package cortado.runtime;

/** Something that the compiler has written for one class, for its class object to hold. */
public abstract class ClassAction {
    protected ClassAction() {}

    public abstract Object run();
}
