package shop.codecs;

/** Nothing but its nested class leads to {@code Middle}. */
public class Outer {
    static class Middle {
        static {
            System.out.println("initialised");
        }

        static class Inner {}
    }

    public static Class<?>[] parts() {
        return new Class<?>[] {Middle.Inner.class};
    }
}
