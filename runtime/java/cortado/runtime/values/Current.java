package cortado.runtime.values;

/** Gives the element that a {@link Stepper} has moved to, or a new iterator of an {@code Iterable}. */
@FunctionalInterface
interface Current<T> {
    T get();
}
