import cortado.annotation.CopyValues;
import cortado.annotation.Export;
import java.util.List;

/** The exports that measure.mjs times. They only keep what they get, so that the times are those of crossing. */
@CopyValues
public class Boundary {
    public enum Size { SMALL, MEDIUM, LARGE }

    public record Item(int id, String name, double price, boolean inStock, Size size) {}

    private static List<Item> items;
    private static byte[] bytes;
    private static String text;

    @Export static int add(int a, int b) { return a + b; }
    @Export static double scale(double value, double factor) { return value * factor; }
    @Export static void putItems(List<Item> value) { items = value; }
    @Export static List<Item> getItems() { return items; }
    @Export static void putBytes(byte[] value) { bytes = value; }
    @Export static byte[] getBytes() { return bytes; }
    @Export static void putText(String value) { text = value; }
    @Export static String getText() { return text; }
}
