/** Ends with an exception that has causes and has suppressed others. */
public class Tangled {
    static final class Wrapper extends RuntimeException {
        private static final long serialVersionUID = 1;

        Wrapper() {
            super("wrapper", new IllegalArgumentException("made in a constructor"));
        }
    }

    static final class Silent extends RuntimeException {
        private static final long serialVersionUID = 1;

        Silent(Throwable cause) {
            super("silent", cause, true, false);
        }
    }

    static final class Resource implements AutoCloseable {
        @Override
        public void close() {
            throw new Wrapper();
        }
    }

    @SuppressWarnings("try")
    static void use() {
        try (Resource resource = new Resource()) {
            throw new IllegalStateException("outer", new Silent(new ArithmeticException()));
        }
    }

    static void start() {
        use();
    }

    public static void main(String[] args) {
        start();
    }
}
