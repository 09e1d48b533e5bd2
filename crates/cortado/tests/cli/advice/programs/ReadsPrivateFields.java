import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import sun.misc.Unsafe;

/** Reads private fields of the JDK through {@code Unsafe}, as serializers do. */
@SuppressWarnings("removal")
public class ReadsPrivateFields {
    public static void main(String[] args) throws Throwable {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        for (Field field : ArrayList.class.getDeclaredFields()) {
            if (field.getName().equals(args[0])) {
                System.out.println(unsafe.getInt(new ArrayList<>(List.of(1, 2)), unsafe.objectFieldOffset(field)));
            }
        }
    }
}
