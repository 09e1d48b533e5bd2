import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import shop.Marks;

/** Has a library add an interface to those of its own objects. */
public class MarkedProxies {
    static class Small implements IntSupplier {
        @Override
        public int getAsInt() {
            return 1;
        }
    }

    static class Large implements LongSupplier, Cloneable {
        @Override
        public long getAsLong() {
            return 2;
        }
    }

    public static void main(String[] args) throws Throwable {
        for (Object target : new Object[] {new Small(), new Large()}) {
            System.out.println(Arrays.toString(Marks.wrap(target).getClass().getInterfaces()));
        }
    }
}
