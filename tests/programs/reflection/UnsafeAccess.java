import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import sun.misc.Unsafe;
import sun.reflect.ReflectionFactory;

/** What libraries do with sun.misc.Unsafe, with offsets that are constants and with ones found at run time. */
@SuppressWarnings({"removal", "deprecation"})
public class UnsafeAccess {
    static class Base {
        String origin = "base";
    }

    static class Node extends Base {
        static int created;
        final int key;
        volatile long version;
        Object next;

        Node(int key) {
            this.key = key;
            created++;
        }
    }

    static class Reals {
        double wide = 1.5;
        float narrow;
        long bits;
    }

    static class Setting {
        static final Setting CURRENT = new Setting(1);
        final int level;

        Setting(int level) {
            this.level = level;
        }
    }

    /** Its initialiser could run at build time, if the final field that it reads did not change first. */
    static class Snapshot {
        static final int LEVEL = Setting.CURRENT.level;
    }

    static final Unsafe UNSAFE;
    static final long NEXT;

    static {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            UNSAFE = (Unsafe) field.get(null);
            NEXT = UNSAFE.objectFieldOffset(Node.class.getDeclaredField("next"));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void reinterpret() throws Exception {
        Reals reals = new Reals();
        long wide = UNSAFE.objectFieldOffset(Reals.class.getDeclaredField("wide"));
        System.out.println(UNSAFE.compareAndSwapLong(reals, wide, Double.doubleToRawLongBits(1.5), 0x4002L << 48));
        for (Field field : Reals.class.getDeclaredFields()) {
            long offset = UNSAFE.objectFieldOffset(field);
            UNSAFE.putInt(reals, offset, 0x4020_0001);
            System.out.println(UNSAFE.getFloat(reals, offset) + " " + UNSAFE.getByte(reals, offset));
        }
        UNSAFE.putDouble(reals, UNSAFE.objectFieldOffset(Reals.class.getDeclaredField("bits")), -0.0);
        System.out.println(reals.wide + " " + reals.narrow + " " + reals.bits + " " + UNSAFE.getLong(reals, wide));
    }

    static void changeFinalField() throws Exception {
        Field level = Setting.class.getDeclaredField("level");
        level.setAccessible(true);
        level.setInt(Setting.CURRENT, 2);
        System.out.println(Snapshot.LEVEL);
    }

    public static void main(String[] args) throws Exception {
        Node node = new Node(args.length + 1);
        System.out.println(UNSAFE.compareAndSwapObject(node, NEXT, null, "tail") + " " + node.next);
        for (Field field : Node.class.getDeclaredFields()) {
            switch (field.getName()) {
                case "key" -> UNSAFE.putInt(node, UNSAFE.objectFieldOffset(field), 9);
                case "version" -> UNSAFE.getAndAddLong(node, UNSAFE.objectFieldOffset(field), 1L << 40);
                case "created" -> UNSAFE.putInt(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field), 50);
                default -> System.out.println(UNSAFE.getObjectVolatile(node, UNSAFE.objectFieldOffset(field)));
            }
        }
        System.out.println(node.key + " " + node.version + " " + Node.created);
        System.out.println(AtomicLongFieldUpdater.newUpdater(Node.class, List.of("version").get(0)).incrementAndGet(node));

        byte[] bytes = new byte[12];
        UNSAFE.putLong(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 3L, 0x0102030405060708L);
        System.out.println(bytes[3] + " " + UNSAFE.getInt(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 7L));

        Node blank = (Node) UNSAFE.allocateInstance(List.of(Node.class).get(0));
        Node half = (Node) ReflectionFactory.getReflectionFactory()
                .newConstructorForSerialization(Node.class, Base.class.getDeclaredConstructor()).newInstance();
        System.out.println(blank.origin + " " + half.origin + " " + half.key + " " + Node.created);

        reinterpret();
        changeFinalField();
    }
}
