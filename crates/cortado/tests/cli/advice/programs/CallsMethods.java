import shop.Samples;

/** Calls the methods that it is given, on objects of a library. */
public class CallsMethods {
    public static void main(String[] args) throws Throwable {
        for (int i = 0; i < args.length; i += 2) {
            Object target = Samples.all()[Integer.parseInt(args[i])];
            System.out.println(target.getClass().getMethod(args[i + 1]).invoke(target));
        }
    }
}
