/** A class that keeps to itself is initialised at build time, and one that prints is not. */
public class EarlyInitialization {
    static class Quiet {
        static final int FACTORIAL = factorial(10);

        static int factorial(int n) {
            return n == 0 ? 1 : n * factorial(n - 1);
        }
    }

    static class Loud {
        static int offset = 3;

        static {
            System.out.println("loud");
        }
    }

    static int subject(int value) {
        return (value * Quiet.FACTORIAL + Loud.offset) * value + Loud.offset;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i));
        }
    }
}
