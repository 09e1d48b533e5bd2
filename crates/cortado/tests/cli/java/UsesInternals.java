/** Calls public methods of two of the JDK's internal packages by reflection. */
public class UsesInternals {
    public static void main(String[] args) throws Exception {
        Class<?> exported = Class.forName("sun.net.www.ParseUtil");
        Class<?> concealed = Class.forName("sun.net.util.IPAddressUtil");
        System.out.println(exported.getMethod("decode", String.class).invoke(null, "a%21"));
        System.out.println(Object.class.getModule().isExported("sun.net.www", UsesInternals.class.getModule()));
        try {
            concealed.getMethod("isIPv4LiteralAddress", String.class).invoke(null, "");
        } catch (IllegalAccessException e) {
            System.out.println("refused");
        }
    }
}
