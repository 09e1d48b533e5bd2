import cortado.annotation.Export;
import cortado.js.JsArray;
import cortado.js.JsClass;
import cortado.js.JsConstructor;
import cortado.js.JsException;
import cortado.js.JsIndex;
import cortado.js.JsMethod;
import cortado.js.JsObject;
import cortado.js.JsProperty;
import cortado.js.JsValue;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Bindings of a user's own, to the classes of {@code views.ts} and to JavaScript's. */
@Export
public final class Views {
    private Views() {}

    @JsClass("shapes.Shape")
    public static class Shape extends JsValue {
        protected Shape() {}

        public native double area();

        @JsProperty
        public native String label();

        @JsProperty
        public native Shape label(String label);

        @JsMethod("continue")
        public native String proceed(long steps, String... words);

        public native String absent();

        public native CompletableFuture<Shape> later(boolean fails);

        public native void await(CompletionStage<String> stage);

        public String describe() {
            return "a shape of " + area();
        }
    }

    @JsClass("shapes.Circle")
    public static final class Circle extends Shape {
        @JsConstructor
        public Circle(double radius) {}

        public static native Circle unit();

        @JsProperty("r")
        public native double radius();

        @Override
        public String describe() {
            return "a circle of " + radius();
        }
    }

    /** Adds members to a class that has a view already. */
    @JsClass("shapes.Shape")
    public static final class Extended extends Shape {
        @JsMethod("continue")
        native String bytes(byte... values);

        @JsMethod("continue")
        native String flags(boolean... values);

        @JsMethod("continue")
        native String counts(long... values);

        native void visit(BiConsumer<String, Integer> visitor);
    }

    /** Any object may be seen as this. */
    public static final class Options extends JsValue {
        @JsConstructor
        public Options() {}

        @JsProperty
        public native Options depth(int depth);

        @JsProperty
        public native Integer depth();

        @JsIndex
        public native String get(String key);
    }

    @JsClass("JSON")
    static final class Json extends JsValue {
        static native Object parse(String text);

        static native String stringify(Object value);
    }

    @JsClass("NoSuchClass")
    static final class Missing extends JsValue {
        @JsConstructor
        Missing() {}
    }

    static final class Globals extends JsValue {
        static native int parseInt(String text, int radix);
    }

    public static String describe(Object value) {
        if (value instanceof Shape shape) {
            return shape.describe();
        }
        return value instanceof Missing ? "missing" : value instanceof JsArray ? "array" : "other";
    }

    public static double radius(JsValue value) {
        return ((Circle) value).radius();
    }

    public static long countCircles(Shape[] shapes) {
        return Arrays.stream(shapes).filter(Circle.class::isInstance).count();
    }

    public static Shape construct(double radius) {
        Function<Double, Circle> constructor = Circle::new;
        return constructor.apply(radius + Circle.unit().radius()).label("made");
    }

    public static boolean isSame(Shape shape, Object other) {
        return shape == other;
    }

    public static String useMembers(Shape shape) {
        return shape.label() + shape.proceed(1L << 40, "a", "b") + shape.proceed(0) + Globals.parseInt("ff", 16);
    }

    public static String useExtension(Shape shape) {
        Extended extended = (Extended) shape;
        extended.visit((text, number) -> shape.label(text + number));
        return shape.label() + extended.bytes((byte) -1) + extended.flags(true, false) + extended.counts(1L << 40);
    }

    public static String reinterpret(JsValue value) {
        Options options = value.as(Options.class);
        return options.depth() + " " + options.get("name") + " " + Json.stringify(new Options().depth(3));
    }

    public static String editJson(String text) {
        JsObject root = (JsObject) Json.parse(text);
        JsArray list = (JsArray) root.get("list");
        list.push(list.get(0) + "" + list.length());
        return Json.stringify(root.set("more", new JsObject().set("flag", true)));
    }

    public static String useWhatIsAbsent(Shape shape) {
        return failureOf(shape::absent) + "\n" + failureOf(Missing::new) + "\n" + failureOf(Shape::new);
    }

    private static String failureOf(Supplier<Object> action) {
        try {
            return "gave " + action.get();
        } catch (JsException | UnsupportedOperationException failure) {
            return failure.getMessage();
        }
    }

    /** Passes a promise through Java and back, with no thread. */
    public static void relay(Shape shape, boolean fails) {
        shape.await(shape.later(fails).thenApply(Shape::describe));
    }

    public static void refuse(Shape shape) {
        shape.await(shape.later(false).thenApply(ignored -> {
            throw new IllegalArgumentException("refused");
        }));
    }
}
