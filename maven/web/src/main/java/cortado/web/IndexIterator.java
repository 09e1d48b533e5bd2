package cortado.web;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/** Goes through a list of the DOM. As in JavaScript, it sees the changes that are made to a live list meanwhile. */
final class IndexIterator<T> implements Iterator<T> {
    private final LongSupplier length;
    private final LongFunction<T> element;
    private long index;

    IndexIterator(LongSupplier length, LongFunction<T> element) {
        this.length = length;
        this.element = element;
    }

    @Override
    public boolean hasNext() {
        return index < length.getAsLong();
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return element.apply(index++);
    }
}
