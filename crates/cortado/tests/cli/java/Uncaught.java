import java.io.IOException;

/** Ends with an exception that has a chain of causes. */
public class Uncaught {
    public static void main(String[] args) {
        System.out.println("before");
        throw new IllegalStateException("outer é", new IOException("middle", new ArithmeticException()));
    }
}
