package cortado.wit;

/**
 * The error case of a function's {@code result}. If that case has a type, the function throws a generated subclass,
 * whose method {@code error} gives the value.
 */
public class ResultException extends Exception {
    private static final long serialVersionUID = 1;

    public ResultException() {}
}
