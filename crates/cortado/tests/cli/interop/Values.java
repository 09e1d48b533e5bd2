import cortado.annotation.Export;
import cortado.annotation.Import;
import cortado.js.JsException;
import cortado.js.JsValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;

/** Passes every kind of value to and from values.ts. */
public class Values {
    private static JsValue kept;
    private static int runs;

    @Export
    public interface Named {
        String name();

        String kind();
    }

    @Export
    public static class Counter {
        private int count;

        public Counter() {}

        public Counter(int start) {
            count = start;
        }

        public static Counter loud() {
            return new Loud();
        }

        public Counter add(int step) {
            count += step;
            return this;
        }

        public int count() {
            return count;
        }
    }

    static final class Loud extends Counter implements Named {
        @Override
        public int count() {
            return 1000 + super.count();
        }

        @Override
        public String name() {
            return "loud";
        }

        @Override
        public String kind() {
            return "counter";
        }
    }

    @Import(module = "host", name = "ask")
    static native String ask(String question, long[] numbers);

    @Import(js = "(a, b) => a * b // inline")
    static native double times(double a, double b);

    @Import(module = "Math")
    static native double hypot(double a, double b);

    @Import(module = "host")
    static native void unused();

    public static void main(String[] args) {
        System.out.println("run " + ++runs + " " + String.join(",", args));
        System.exit(3);
    }

    @Export static int runs() { return runs; }
    @Export static void quit() { System.exit(4); }
    @Export static boolean not(boolean value) { return !value; }
    @Export static double sum(byte a, short b, char c, int d, float e, double f) { return a + b + c + d + e + f; }
    @Export static long next(long value) { return value + 1; }
    @Export static String echo(String text) { return text; }
    @Export static int length(String text) { return text.length(); }
    @Export static Integer twice(Integer value) { return value == null ? null : 2 * value; }
    @Export static boolean[] booleans(boolean[] values) { values[0] = !values[0]; return values; }
    @Export static byte[] bytes(byte[] values) { values[0]++; return values; }
    @Export static char[] chars(char[] values) { values[0]++; return values; }
    @Export static short[] shorts(short[] values) { values[0]++; return values; }
    @Export static int[] ints(int[] values) { values[0]++; return values; }
    @Export static long[] longs(long[] values) { values[0]++; return values; }
    @Export static float[] floats(float[] values) { values[0]++; return values; }
    @Export static double[] doubles(double[] values) { values[0]++; return values; }
    @Export static String[][] rows(String[] first, String[] second) { return new String[][] {second, first, null}; }
    @Export static Object same(Object value) { return value; }
    @Export static String classOf(Object value) { return value.getClass().getName(); }
    @Export static boolean identical(Object a, Object b) { return a == b; }
    @Export static List<String> list() { return new ArrayList<>(); }
    @Export static int append(List<String> list, String item) { list.add(item); return list.size(); }
    @Export static void keep(JsValue value) { kept = value; }
    @Export static JsValue kept() { return kept; }
    @Export static String pick(int value) { return "int"; }
    @Export static String pick(double value) { return "double"; }
    @Export static String pick(Object value) { return "Object"; }
    @Export static String pick(String value) { return "String"; }
    @Export static String pick(Counter value) { return "Counter"; }
    @Export static String pick(int a, int b) { return "two"; }
    @Export static int fold(IntBinaryOperator operator) { return operator.applyAsInt(operator.applyAsInt(2, 3), 4); }
    @Export static double half(Function<String, Double> parse) { return parse.apply("3") / 2; }
    @Export static UnaryOperator<String> prefix(String prefix) { return text -> prefix + text; }
    @Export static Runnable sameTask(Runnable task) { return task; }
    @Export static void run(Runnable task) { task.run(); }
    @Export static String imported() { return ask("why", new long[] {1, -2}) + (int) (times(2, 3) + hypot(3, 4)); }
    @Export static int divide(int a, int b) { return a / b; }
    @Export static void fail() { throw new IllegalStateException("outer", new java.io.IOException("inner")); }

    @Export
    static String attempt(Runnable task) {
        try {
            task.run();
            return "nothing";
        } catch (JsException exception) {
            kept = exception.value();
            return "js " + exception.getMessage();
        } catch (IllegalStateException exception) {
            return "java " + exception.getMessage();
        }
    }
}
