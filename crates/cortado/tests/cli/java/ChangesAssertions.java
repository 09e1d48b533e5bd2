/** Turns on assertions for a class that has none, and then for one that has. */
public class ChangesAssertions {
    static class Checked {
        static void check(int count) {
            assert count > 0;
        }
    }

    public static void main(String[] args) {
        ClassLoader loader = ChangesAssertions.class.getClassLoader();
        loader.setClassAssertionStatus("Other", true);
        System.out.println("allowed");
        loader.setClassAssertionStatus("ChangesAssertions", true);
        Checked.check(args.length);
    }
}
