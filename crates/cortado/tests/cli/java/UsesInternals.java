/** Calls public methods of two of the JDK's internal packages by reflection. */
public class UsesInternals {
    public static void main(String[] args) throws Exception {
        System.out.println(Class.forName("sun.net.www.ParseUtil").getMethod("decode", String.class).invoke(null, "a%21"));
        System.out.println(Object.class.getModule().isExported("sun.net.www", UsesInternals.class.getModule()));
        try {
            Class.forName("sun.net.util.IPAddressUtil").getMethod("isIPv4LiteralAddress", String.class).invoke(null, "");
        } catch (IllegalAccessException e) {
            System.out.println("refused");
        }
    }
}
