package cortado.runtime.values;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A JavaScript iterator that Java steps through. */
final class JsIteration<T> implements Iterator<T> {
    private final Stepper stepper;
    private final Current<T> current;

    /** Whether the JavaScript iterator is at an element that {@link #next} has yet to give. */
    private boolean isAhead;

    private JsIteration(Stepper stepper, Current<T> current) {
        this.stepper = stepper;
        this.current = current;
    }

    static <T> Iterable<T> iterable(Current<Iterator<T>> opener) {
        return opener::get;
    }

    static <T> Iterator<T> iterator(Stepper stepper, Current<T> current) {
        return new JsIteration<>(stepper, current);
    }

    static <T> Stream<T> stream(Stepper stepper, Current<T> current) {
        Spliterator<T> elements = Spliterators.spliteratorUnknownSize(iterator(stepper, current), Spliterator.ORDERED);
        return StreamSupport.stream(elements, false).onClose(() -> stepper.step(true));
    }

    static IntStream intStream(Stepper stepper, Current<Integer> current) {
        return stream(stepper, current).mapToInt(Integer::intValue);
    }

    static LongStream longStream(Stepper stepper, Current<Long> current) {
        return stream(stepper, current).mapToLong(Long::longValue);
    }

    static DoubleStream doubleStream(Stepper stepper, Current<Double> current) {
        return stream(stepper, current).mapToDouble(Double::doubleValue);
    }

    @Override
    public boolean hasNext() {
        isAhead = isAhead || stepper.step(false);
        return isAhead;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        isAhead = false;
        return current.get();
    }
}
