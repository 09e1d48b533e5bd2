import cortado.annotation.CopyValues;
import cortado.annotation.Export;
import java.util.List;

/** What members.ts gets without --copy-values. */
public class Members {
    @interface Nullable {}

    @interface NonNull {}

    public record Point(int x, int y) {}

    @CopyValues
    public enum Unit { METRE, MILE }

    /**
     * Counts <b>things</b>, like {@code a < b}.
     *
     * @since 1
     */
    @Export
    public static class Tally {
        /** The most that it counts. */
        public static final long LIMIT = 1L << 40;

        public static final String NAME = "tally";
        public static final Tally ZERO = new Tally();
        public static final StringBuilder UNUSABLE = new StringBuilder();
        public static int notConstant;

        private long count;

        public Tally(long... steps) {
            for (long step : steps) {
                count += step;
            }
        }

        /// Gives the count, as in `*/`.
        public long count() {
            return count;
        }

        @Deprecated
        public int size() {
            return (int) count;
        }
    }

    @Export
    public static class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        public int getCode() {
            return 42;
        }

        public int message() {
            return 1;
        }
    }

    @Export
    public static class Map {
        public int zoom() {
            return 1;
        }

        public String toString(int radix) {
            return "radix";
        }
    }

    @Export
    public static class Base {}

    @Export
    static Base hidden() {
        return new Base() {
            @Override
            public String toString() {
                return "a hidden subclass";
            }
        };
    }

    @Export static void refuse() { throw new Refusal(); }
    @Export static Point handle() { return new Point(1, 2); }
    @Export static int x(Point point) { return point.x(); }
    @Export @CopyValues static List<Point> copies(Point point) { return List.of(point); }
    @Export static Unit unit(Unit unit) { return unit; }
    @Export static long twice(long value) { return 2 * value; }
    @Export static int divide(int a, int b) { return a / b; }
    @Export static double divide(double a, double b) { return a / b; }
    @Export static String join(String separator, String... parts) { return String.join(separator, parts); }
    @Export static String join(String only) { return "only"; }
    @Export static @NonNull String trim(@NonNull String text) { return text.isEmpty() ? echo(text) : text.trim(); }
    @Export static @Nullable String find() { return "found"; }
    @Export static String echo(String text) { return text; }
    @Export static boolean isJoined(String text, String a, String b) { return text.equals(a + b); }
    @Export static byte[] bytes(byte[] bytes) { return bytes; }
}
