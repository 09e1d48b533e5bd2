// Covers the serial forms of the JDK's classes, which rely on hooks that may be inherited, and the serial filter.
import java.io.*;
import java.math.*;
import java.security.Security;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class SerialLibraryClasses {
    enum Topping { CHEESE, OLIVES, BASIL }

    static class Unwanted implements Serializable {}

    /** Its hooks are package-private, so subclasses inherit them only within the package. */
    abstract static class Replaced implements Serializable {
        Object writeReplace() { return "replaced " + getClass().getSimpleName(); }
    }

    static class Heir extends Replaced {}

    static byte[] write(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    static Object read(byte[] bytes) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    public static void main(String[] args) throws Exception {
        Security.setProperty("jdk.serialFilter", "!SerialLibraryClasses$Unwanted");
        Object[] values = {
            new Heir(), EnumSet.of(Topping.CHEESE, Topping.BASIL), new EnumMap<>(Map.of(Topping.OLIVES, 1)),
            Map.of("k", 1), Arrays.asList(1, 2), Collections.emptyList(), Collections.singletonMap(1, 2),
            Collections.unmodifiableList(new ArrayList<>(List.of(1))), Collections.synchronizedSet(new TreeSet<>(Set.of(3))),
            new LinkedHashMap<>(Map.of(1, 2)), new LinkedList<>(List.of(1)), new ArrayDeque<>(List.of(1)),
            new PriorityQueue<>(List.of(2, 1)), new Vector<>(List.of(1)), new Hashtable<>(Map.of(1, 2)),
            new ConcurrentHashMap<>(Map.of(1, 2)), new CopyOnWriteArrayList<>(List.of(1)), BitSet.valueOf(new long[] {5}),
            new AtomicLong(7), new LongAdder(), new StringBuilder("text"), new StringBuffer("text"),
            BigInteger.TEN.pow(30), MathContext.DECIMAL32, new UUID(1, 2), Locale.GERMANY, Duration.ofSeconds(90),
            LocalDate.of(2001, 2, 3), java.util.regex.Pattern.compile("a+"), Optional.class,
            java.net.InetAddress.getByAddress(new byte[] {10, 0, 0, 1}),
        };
        for (Object value : values) {
            byte[] bytes = write(value);
            System.out.println(bytes.length + " bytes, hash " + Arrays.hashCode(bytes) + ": " + read(bytes));
        }
        try {
            System.out.println(read(write(new Unwanted())).getClass());
        } catch (InvalidClassException rejected) {
            System.out.println(rejected.getMessage());
        }
    }
}
