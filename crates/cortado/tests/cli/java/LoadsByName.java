/** Calls a method of a library's class. Its arguments give both names. */
public class LoadsByName {
    public static class Codec {
        public static String encode() {
            return "encoded";
        }

        public static String decode() {
            return "decoded";
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(Class.forName(args[0]).getMethod(args[1]).invoke(null));
    }
}
