public class Callers {
    static class Helper {
        static void report() {
            StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
            System.out.println(walker.getCallerClass() == Callers.class);
            System.out.println(walker.walk(frames -> frames.findFirst()).get().getDeclaringClass() == Helper.class);
        }
    }

    public static void main(String[] args) {
        Helper.report();
    }
}
