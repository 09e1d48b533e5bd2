package cortado.runtime.internal;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The JDK's range checks, with the same exceptions and messages but without boxing and {@code String.format}. */
@Patch("jdk/internal/util/Preconditions")
final class PreconditionsPatch {
    private static final class Formatting implements BiFunction<String, List<Number>, RuntimeException> {
        final Function<String, RuntimeException> constructor;

        Formatting(Function<String, RuntimeException> constructor) {
            this.constructor = constructor;
        }

        @Override
        public RuntimeException apply(String check, List<Number> numbers) {
            return constructor.apply(outOfBoundsMessage(check, numbers));
        }
    }

    @Alias
    static native String outOfBoundsMessage(String check, List<? extends Number> numbers);

    @Replace
    static BiFunction<String, List<Number>, RuntimeException> outOfBoundsExceptionFormatter(
            Function<String, RuntimeException> constructor) {
        return new Formatting(constructor);
    }

    @Replace
    @Cold
    private static RuntimeException outOfBoundsCheckIndex(
            BiFunction<String, List<Number>, RuntimeException> formatter, int index, int length) {
        return isForeign(formatter)
                ? formatter.apply("checkIndex", List.of(index, length))
                : exception(formatter, "Index " + index, length);
    }

    @Replace
    @Cold
    private static RuntimeException outOfBoundsCheckFromToIndex(
            BiFunction<String, List<Number>, RuntimeException> formatter, int from, int to, int length) {
        return isForeign(formatter)
                ? formatter.apply("checkFromToIndex", List.of(from, to, length))
                : exception(formatter, "Range [" + from + ", " + to + ")", length);
    }

    @Replace
    @Cold
    private static RuntimeException outOfBoundsCheckFromIndexSize(
            BiFunction<String, List<Number>, RuntimeException> formatter, int from, int size, int length) {
        return isForeign(formatter)
                ? formatter.apply("checkFromIndexSize", List.of(from, size, length))
                : exception(formatter, "Range [" + from + ", " + from + " + " + size + ")", length);
    }

    @Inline
    private static boolean isForeign(Object formatter) {
        return formatter != null && formatter.getClass() != Formatting.class;
    }

    @Cold
    private static RuntimeException exception(Object formatter, String subject, int length) {
        String message = subject + " out of bounds for length " + length;
        return formatter instanceof Formatting formatting
                ? formatting.constructor.apply(message)
                : new IndexOutOfBoundsException(message);
    }
}
