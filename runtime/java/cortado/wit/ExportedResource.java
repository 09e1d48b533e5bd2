package cortado.wit;

/** A resource that the program implements. */
public interface ExportedResource extends AutoCloseable {
    /** Runs when the host drops its last handle to this object, but not when it gives that handle back. */
    @Override
    default void close() {}
}
