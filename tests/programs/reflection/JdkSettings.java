import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import sun.misc.Unsafe;

/** Libraries read the JDK's limit of direct memory through {@code Unsafe}, by a name that depends on the release. */
public class JdkSettings {
    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        int size = ByteBuffer.allocateDirect(80 << 20).capacity();

        Class<?> bits = Class.forName(args.length == 0 ? "java.nio.Bits" : args[0]);
        Field field = bits.getDeclaredField(args.length == 0 ? "MAX_MEMORY" : "maxMemory");
        System.out.println(unsafe.getLong(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field)) >= size);
    }
}
