package cortado.runtime.define;

/** The code that uses the opened members of one compiled class. The compiler writes a subclass for each. */
abstract class Ports {
    Ports() {}

    /** Takes the operands from the frame's base on, checks their types, and leaves the result there. */
    public abstract void use(int port, Frame frame);

    /** What a caller-sensitive method gets as its caller. Compiled code calls this. */
    static Class<?> caller() {
        return Activation.currentClass();
    }
}
