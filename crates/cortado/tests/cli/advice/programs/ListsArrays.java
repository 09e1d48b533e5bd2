/** Lists the methods of an array, all of which it inherits. */
public class ListsArrays {
    public static void main(String[] args) throws Throwable {
        Object array = args.length > 0 ? args : new int[0];
        System.out.println(array.getClass().getMethod(args[0]).invoke(array) == array.getClass());
        System.out.println(array.getClass().getMethod(args[1]).invoke(array).equals(array.hashCode()));
    }
}
