import cortado.annotation.Export;
import cortado.annotation.Import;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes every kind of copied value to and from copies.ts and generated.mjs. It is built with --copy-values. */
@Copies.NullMarked
public class Copies {
    private static int closed;

    @interface NullMarked {}

    @Target(ElementType.TYPE_USE)
    @interface Nullable {}

    public enum Size {
        SMALL,
        LARGE {
            @Override
            public int litres() {
                return 2;
            }
        };

        public int litres() {
            return 1;
        }
    }

    public record Line(String item, Size size, double price) {
        public Line {
            if (price < 0) {
                throw new IllegalArgumentException("a negative price");
            }
        }

        public static Line free(String item) {
            return new Line(item, Size.SMALL, 0);
        }

        public double times(int count) {
            return count * price;
        }
    }

    public record Order(long id, List<Line> lines, Optional<String> note, @Nullable LocalDate due) {}

    public sealed interface Shape permits Round, Square, Special {}

    public sealed interface Round extends Shape permits Circle {}

    public record Circle(double radius) implements Round {}

    public record Square(int side) implements Shape {}

    public enum Special implements Shape { POINT, PLANE }

    public sealed interface Result<T> permits Ok, Failed {}

    public record Ok<V>(V value) implements Result<V> {}

    public record Failed<V>(String reason) implements Result<V> {}

    public record Pair<A, B>(A first, B second) {
        public boolean isTwin() {
            return first.equals(second);
        }

        public Pair<Pair<A, B>, A> nested() {
            return new Pair<>(this, first);
        }
    }

    public record Options(Optional<String> mode, OptionalLong limit) {}

    public interface Event {}

    public record Click(int x) implements Event {}

    public record Scroll(int x) implements Event {}

    public record Move(int x, int y) implements Event {}

    public enum Key implements Event { ENTER }

    public record Fork(@Nullable Fork left, @Nullable Fork right) {}

    public record Größe(int maß, @Nullable String toLocaleString) {}

    public record Tree(String name, List<Tree> children) {}

    public record Odd(int __proto__, @Nullable String constructor, String then) {}

    public record Primitives(boolean z, byte b, short s, char c, int i, long j, float f, double d) {}

    public record Boxes(@Nullable Boolean z, @Nullable Character c, @Nullable Long j, @Nullable Float f) {}

    public record Optionals(Optional<Line> line, OptionalInt i, OptionalLong j, OptionalDouble d) {}

    public record Dates(Instant instant, LocalDate date, LocalTime time, LocalDateTime local, Duration duration) {}

    public record Zoned(OffsetDateTime offset, OffsetTime time, ZonedDateTime zoned, ZoneId zone, ZoneOffset shift) {}

    public record Spans(Period period, Year year, YearMonth month, MonthDay day) {}

    public record Holder(Basket basket, Function<Line, Size> measure, Object anything) {}

    /** All that generated.mjs makes up. */
    public record Sample(
            Primitives primitives,
            Boxes boxes,
            Optionals optionals,
            List<@Nullable String> texts,
            Set<Size> sizes,
            Map<String, List<Shape>> shapes,
            Map<Line, Result<Pair<Integer, String>>> results,
            Tree[] trees,
            byte[] bytes,
            double[] doubles,
            BigInteger integer,
            BigDecimal decimal,
            UUID id,
            Instant instant) {}

    /** Only signatures mention this class. */
    public static final class Basket {
        private final List<Line> lines = new ArrayList<>();

        public Basket add(Line... more) {
            lines.addAll(List.of(more));
            return this;
        }

        public Page<Line> page() throws Closed {
            if (lines.isEmpty()) {
                throw new Closed();
            }
            return new Page<>(lines);
        }
    }

    public static final class Page<T> implements Iterable<T> {
        private final List<T> items;

        Page(List<T> items) {
            this.items = items;
        }

        public Optional<T> first() {
            return items.stream().findFirst();
        }

        @Override
        public Iterator<T> iterator() {
            return items.iterator();
        }

        public Page<List<T>> whole() {
            return new Page<>(List.of(items));
        }

        public boolean has(T item) {
            return items.contains(item);
        }
    }

    public static final class Stock extends HashMap<Line, Size> {
        private static final long serialVersionUID = 1;
    }

    public static final class Step {
        public Step then(Step next) {
            return next;
        }
    }

    public static final class Closed extends Exception {
        private static final long serialVersionUID = 1;

        public List<Size> sizes() {
            return List.of(Size.LARGE);
        }
    }

    @Import(module = "host")
    static native Line discount(Order order);

    @Export static Order place(Order order) { return order; }
    @Export static String show(Order order) { return order.toString(); }
    @Export static Line imported(Order order) { return discount(order); }
    @Export static Size other(Size size) { return size == Size.SMALL ? Size.LARGE : Size.SMALL; }
    @Export static Circle unit() { return new Circle(1); }
    @Export static Shape grow(Shape shape) { return shape instanceof Square it ? new Square(it.side() + 1) : shape; }
    @Export static Result<Line> check(Result<Size> size) { return size instanceof Ok<Size> ? new Ok<>(Line.free("a")) : new Failed<>("no"); }
    @Export static Pair<Size, Long> swap(Pair<Long, Size> pair) { return new Pair<>(pair.second(), pair.first()); }
    @Export static Odd odd(Odd odd) { return odd; }
    @Export static Tree tree(Tree tree) { return tree; }
    @Export static Sample sample(Sample sample) { return sample; }
    @Export static Holder hold(Holder holder) { return holder; }
    @Export static Options options(Options options) { return options; }
    @Export static Object opaque() { return new Circle(2); }
    @Export static double radii(List<Circle> circles) { return circles.stream().mapToDouble(Circle::radius).sum(); }
    @Export static Pair<Line, Line> twins(Line line) { return new Pair<>(line, line); }
    @Export static Größe measure(Größe size) { return size; }
    @Export static void events(Click click, Scroll scroll, Move move, Key key) {}
    @Export static String post(Event event) { return event.toString(); }
    @Export static Stock stock() { return new Stock(); }
    @Export static CompletableFuture<Step> step() { return CompletableFuture.completedFuture(new Step()); }
    @Export static Page<Size> pageOfSizes() { return new Page<>(List.of()); }
    @Export static List<? super Line> mixed(List<? super Line> list) { list.add(null); return List.<Object>of("a", list.toString()); }
    @Export static Set<Double> zeros() { return Set.of(0.0, -0.0); }
    @Export static List<Map<Object, String>> ones() { return List.of(Map.of(1, "int", 1.0, "double")); }
    @Export static int amounts(List<SortedSet<BigDecimal>> sets) { return sets.size(); }
    @Export static String at(Instant value) { return "Instant"; }
    @Export static String at(LocalDate value) { return "LocalDate"; }
    @Export static String at(ZonedDateTime value) { return "ZonedDateTime"; }
    @Export static Basket basket() { return new Basket(); }
    @Export static boolean isPage(Page<Line> page) { return page.first().isPresent(); }

    @Export static Collection<Integer> append(List<Integer> list) { list.add(list.size()); return list; }
    @Export static Set<String> set(Set<String> set) { set.remove("b"); return set; }
    @Export static Map<String, Long> map(Map<String, Long> map) { map.merge("a", 1L, Long::sum); return map; }
    @Export static SortedMap<Integer, Size> sorted(SortedMap<Integer, Size> map) { return map; }
    @Export static Deque<String> rotate(Deque<String> deque) { deque.addLast(deque.removeFirst()); return deque; }
    @Export static EnumSet<Size> complement(EnumSet<Size> sizes) { return EnumSet.complementOf(sizes); }
    @Export static EnumMap<Size, Boolean> bySize(EnumMap<Size, Boolean> map) { return map; }
    @Export static Map<Line, Integer> byLine(Map<Line, Integer> map) { map.remove(Line.free("a")); return map; }
    @Export static Map.Entry<Size, String> flip(Map.Entry<String, Size> it) { return Map.entry(it.getValue(), it.getKey()); }
    @Export static List<?> raw(List<?> list) { return list; }
    @Export static Optional<String> upper(Optional<String> text) { return text.map(String::toUpperCase); }
    @Export static Optionals optionals(Optionals optionals) { return optionals; }
    @Export static byte[] bytes(byte[] bytes) { bytes[0]--; return bytes; }

    @Export static BigInteger square(BigInteger number) { return number.multiply(number.abs()); }
    @Export static BigDecimal sum(BigDecimal a, BigDecimal b) { return a.add(b); }
    @Export static int version(UUID id) { return id.version(); }
    @Export static LocalDate tomorrow(LocalDate date) { return date.plusDays(1); }
    @Export static Dates dates(Dates dates) { return dates; }
    @Export static Zoned zoned(Zoned zoned) { return zoned; }
    @Export static Spans spans(Spans spans) { return spans; }

    @Export static String pick(Size value) { return "Size"; }
    @Export static String pick(String value) { return "String"; }
    @Export static String pick(Square value) { return "Square"; }
    @Export static String pick(Line value) { return "Line"; }
    @Export static String pick(List<Size> value) { return "List"; }

    @Export static CompletableFuture<List<Line>> later(CompletionStage<Order> order) { return order.thenApply(Order::lines).toCompletableFuture(); }
    @Export static Stream<Line> endless() { return Stream.iterate(0, n -> n + 1).map(n -> Line.free("" + n)).onClose(() -> closed++); }
    @Export static int closed() { return closed; }
    @Export static Iterator<Size> sizes(Iterator<Line> lines) { return List.of(lines.next().size(), lines.next().size()).iterator(); }
    @Export static IntStream lengths(Stream<String> texts) { return texts.mapToInt(String::length); }
    @Export static int total(IntStream numbers) { return numbers.sum(); }
    @Export static Iterable<Size> each(Iterable<Size> sizes) { return () -> sizes.iterator(); }
    @Export static Line supplied(Supplier<Line> lines) { return lines.get(); }

    @Export
    static Tree nest(int depth) {
        Tree tree = new Tree("leaf", List.of());
        for (int level = 1; level < depth; level++) {
            tree = new Tree("inner", List.of(tree));
        }
        return tree;
    }

    @Export
    static Fork shared(int depth) {
        Fork fork = new Fork(null, null);
        for (int level = 1; level < depth; level++) {
            fork = new Fork(fork, fork);
        }
        return fork;
    }

    @Export
    static Tree cycle() {
        Tree tree = new Tree("loop", new ArrayList<>());
        tree.children().addAll(List.of(tree, tree));
        return tree;
    }

    @Export
    static void visit(Function<Tree, String> visitor) {
        visitor.apply(cycle());
    }
}
