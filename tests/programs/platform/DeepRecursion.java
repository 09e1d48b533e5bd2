// Covers the ways into a StackOverflowError and an OutOfMemoryError, and what must still fit beside them.
import java.util.*;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

public class DeepRecursion {
    record Link(Object[] next) {
        @Override
        public String toString() {
            return "" + next[0];
        }
    }

    static class Endless {
        final Endless inner = new Endless();
    }

    static IntUnaryOperator step;

    static void t(String label, Supplier<Object> act) {
        try {
            System.out.println(label + ": " + act.get());
        } catch (Throwable e) {
            System.out.println(label + " threw " + e.getClass().getName());
        }
    }

    static boolean isEven(long n) {
        return n == 0 || isOdd(n - 1);
    }

    static boolean isOdd(long n) {
        return n != 0 && isEven(n - 1);
    }

    static void never() {
        never();
    }

    static int deepest(int depth) {
        try {
            return deepest(depth + 1);
        } catch (StackOverflowError e) {
            return depth;
        }
    }

    static long wide(long a, double b, String c, int[] d, long e, long f, int n) {
        return n == 0 ? a : wide(a + 1, b * 2, c, d, f, e, n - 1) * e + f + c.length() + d[n & 1] + (long) b;
    }

    public static void main(String[] args) {
        t("fits", () -> isEven(5000) + " " + wide(1, 0, "", new int[2], 1, 2, 3000));
        t("mutual", () -> isEven(-1));
        t("no way out", () -> {
            never();
            return null;
        });
        t("wide frames", () -> wide(1, 2, "", new int[2], 3, 4, -1));
        t("constructor", Endless::new);
        step = n -> step.applyAsInt(n + 1) + 1;
        t("lambda", () -> step.applyAsInt(0));
        Link link = new Link(new Object[1]);
        link.next[0] = link;
        t("toString", link::toString);
        t("caught at the bottom", () -> deepest(0) > 1000);
        int most = Integer.MAX_VALUE - args.length;
        t("references", () -> new String[most].length);
        t("constant", () -> new byte[Integer.MAX_VALUE].length);
        t("inner", () -> new int[2][most].length);
        t("copy", () -> Arrays.copyOf(args, most).length);
        t("list", () -> new ArrayList<>(most).size());
        t("negative", () -> Arrays.copyOf(args, -most).length);
        // A long loop in a method that runs once must not count as recursion.
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) {
            for (int j = i & 3; j > 0; j--) {
                sum += j;
            }
        }
        System.out.println(sum);
    }
}
