package cortado.runtime;

/** Something that the compiler has written for one class, for its class object to hold. */
public abstract class ClassAction {
    ClassAction() {}

    public abstract Object run();
}
