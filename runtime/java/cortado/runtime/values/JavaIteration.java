package cortado.runtime.values;

import java.util.Iterator;
import java.util.stream.BaseStream;

/** An iterator or a stream that JavaScript steps through. */
final class JavaIteration implements Stepper, Current<Object> {
    private final Iterator<?> iterator;

    /** Null for a plain iterator. */
    private final BaseStream<?, ?> stream;

    private JavaIteration(Iterator<?> iterator, BaseStream<?, ?> stream) {
        this.iterator = iterator;
        this.stream = stream;
    }

    static JavaIteration of(Iterator<?> iterator) {
        return new JavaIteration(iterator, null);
    }

    static JavaIteration of(BaseStream<?, ?> stream) {
        return new JavaIteration(stream.iterator(), stream);
    }

    static Current<?> openerOf(Iterable<?> iterable) {
        return iterable::iterator;
    }

    @Override
    public boolean step(boolean isClosing) {
        if (isClosing && stream != null) {
            stream.close();
        }
        return !isClosing && iterator.hasNext();
    }

    @Override
    public Object get() {
        return iterator.next();
    }
}
