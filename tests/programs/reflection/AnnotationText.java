import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An annotation prints each kind of value, alone and in arrays, as in source code. */
public class AnnotationText {
    enum Level { LOW { @Override public String toString() { return "low"; } }, HIGH }

    @Retention(RetentionPolicy.RUNTIME) @interface Bytes { byte[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Chars { char[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Shorts { short[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Ints { int[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Longs { long[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Floats { float[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Doubles { double[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Flags { boolean[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Texts { String[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Types { Class<?>[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Levels { Level[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface One { Level value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Many { One[] value(); }

    @Bytes({-1, 7}) @Chars({'\'', '"', '\u00e9'}) @Shorts(-3) @Ints({}) @Longs({1, -2})
    @Floats({1.5f, Float.NaN}) @Doubles({0.1, Double.NEGATIVE_INFINITY}) @Flags({true, false})
    @Texts({"a\"b\n", ""}) @Types({int[].class, Level.class}) @Levels({Level.LOW, Level.HIGH})
    @One(Level.LOW) @Many({@One(Level.HIGH), @One(Level.LOW)})
    static class Marked {}

    public static void main(String[] args) {
        for (var annotation : Marked.class.getAnnotations()) {
            System.out.println(annotation);
        }
    }
}
