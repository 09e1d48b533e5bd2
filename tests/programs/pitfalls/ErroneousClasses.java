/** An object can outlive the failure of its class's initialiser, and then cannot get at that class's statics. */
public class ErroneousClasses {
    static Broken survivor;
    static Runnable action;

    static class Broken {
        static int count = 1;

        static {
            survivor = new Broken();
            action = () -> System.out.println("lambda ran");
            if (count == 1) {
                throw new IllegalStateException();
            }
        }

        int plain() {
            return 5;
        }

        int counted() {
            return ++count;
        }

        Object another() {
            return new Broken();
        }
    }

    static void attempt(Runnable step) {
        try {
            step.run();
            System.out.println("completed");
        } catch (LinkageError error) {
            System.out.println(error.getClass().getName());
        }
    }

    public static void main(String[] args) {
        attempt(() -> new Broken());
        attempt(() -> survivor.plain());
        attempt(() -> survivor.counted());
        attempt(() -> survivor.another());
        attempt(action);
    }
}
