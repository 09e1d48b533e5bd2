import java.lang.reflect.Field;
import shop.Samples;
import sun.misc.Unsafe;

/** Makes instances without their constructors. */
public class Allocates {
    public static void main(String[] args) throws Throwable {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        for (String index : args) {
            Class<?> type = Samples.all()[Integer.parseInt(index)].getClass();
            System.out.println(((Unsafe) instance.get(null)).allocateInstance(type).getClass());
        }
    }
}
