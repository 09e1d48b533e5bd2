import cortado.annotation.*;
import java.util.*;
import java.util.function.*;

/** For {@code failures.mjs}. */
public class Failures {
    private static int depth;

    /** Gives its argument, unless an earlier call has skipped the {@code finally} block. */
    @Export
    static int nest(int levels) {
        depth++;
        try {
            return levels == 1 ? depth : nest(levels - 1);
        } finally {
            depth--;
        }
    }

    @Export
    @WasmTextCode("unreachable")
    static native void trap();

    @Export
    static void print() {
        System.out.println("text");
    }

    @Export
    static String attempt(IntSupplier supplier) {
        try {
            return "gave " + supplier.getAsInt();
        } catch (RuntimeException e) {
            return e.getMessage();
        }
    }

    @Export(async = true)
    static int later(int millis) throws InterruptedException {
        Thread.sleep(millis);
        return depth;
    }

    @Export
    static Double[] sort(Double[] values, Comparator<Double> order) {
        Arrays.sort(values, order);
        return values;
    }

    @Export
    static boolean test(BooleanSupplier supplier) {
        return supplier.getAsBoolean();
    }

    @Export
    static long asLong(LongSupplier supplier) {
        return supplier.getAsLong();
    }

    @Export
    static double asDouble(DoubleSupplier supplier) {
        return supplier.getAsDouble();
    }

    public static void main(String[] args) {
        nest(Integer.parseInt(args[0]));
    }
}
