// Covers memory outside the heap through sun.misc.Unsafe, and the addresses of direct buffers.
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import sun.misc.Unsafe;

public class OffHeapMemory {
    public static void main(String[] args) throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);

        long address = unsafe.allocateMemory(21);
        unsafe.setMemory(address, 21, (byte) 0x81);
        unsafe.putShort(address + 1, (short) -2);
        unsafe.putDouble(address + 11, 1.5);
        address = unsafe.reallocateMemory(address, 100_000);
        unsafe.copyMemory(address, address + 3, 21);
        System.out.println(unsafe.getLong(address) + " " + unsafe.getDouble(address + 14) + " "
                + (int) unsafe.getChar(address + 4) + " " + unsafe.getAndAddInt(null, address + 8, 1) + " "
                + unsafe.compareAndSwapLong(null, address + 16, unsafe.getLong(address + 16), 7));
        int[] ints = new int[6];
        unsafe.copyMemory(null, address, ints, Unsafe.ARRAY_INT_BASE_OFFSET, 23);
        System.out.println(Arrays.toString(ints));
        unsafe.freeMemory(address);

        ByteBuffer buffer = ByteBuffer.allocateDirect(8).putInt(4, 0x01020304);
        long start = unsafe.getLong(buffer, unsafe.objectFieldOffset(Buffer.class.getDeclaredField("address")));
        System.out.println(unsafe.getByte(start + 5));

        // More than a module can have at once.
        for (int i = 0; i < 100; i++) {
            unsafe.freeMemory(unsafe.allocateMemory(100 << 20));
        }
        buffer = ByteBuffer.allocateDirect(1000).put(999, (byte) 1);
        unsafe.invokeCleaner(buffer);
        System.out.println(ByteBuffer.allocateDirect(1000).get(999));
        try {
            unsafe.allocateMemory(1L << 60);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
    }
}
