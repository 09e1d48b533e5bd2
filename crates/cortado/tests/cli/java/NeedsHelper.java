/** Uses a class, which tests take away, only when it has an argument. */
public class NeedsHelper {
    static class Helper {
        static String help() {
            return "helped";
        }
    }

    static String delegate() {
        return Helper.help();
    }

    static void neverCalled() {
        System.out.println("never");
    }

    public static void main(String[] args) {
        try {
            System.out.println(args.length > 0 ? delegate() : "alone");
        } catch (NoClassDefFoundError e) {
            System.out.println(e);
        }
    }
}
