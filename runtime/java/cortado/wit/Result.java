package cortado.wit;

/** WIT's {@code result<T, E>}, where it is not a function's own result. An absent type is {@link Void}, with null. */
public sealed interface Result<T, E> {
    static <T, E> Result<T, E> ok(T value) {
        return new Ok<>(value);
    }

    static <T, E> Result<T, E> err(E error) {
        return new Err<>(error);
    }

    default boolean isOk() {
        return this instanceof Ok<T, E>;
    }

    /** Throws {@link IllegalStateException} unless this is an {@link Ok}. */
    default T value() {
        throw new IllegalStateException("the result is an error, and has no value");
    }

    /** Throws {@link IllegalStateException} unless this is an {@link Err}. */
    default E error() {
        throw new IllegalStateException("the result is not an error");
    }

    record Ok<T, E>(T value) implements Result<T, E> {}

    record Err<T, E>(E error) implements Result<T, E> {}
}
