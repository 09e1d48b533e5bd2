package cortado.wit;

/**
 * A resource of the host. Once it is closed, or has been passed to a function that takes ownership, any use of it
 * throws {@link IllegalStateException}. Nothing closes it automatically, unless it is borrowed.
 */
public abstract class ImportedResource implements AutoCloseable {
    final Handle handle;

    protected ImportedResource(Handle handle) {
        this.handle = handle;
    }

    /** Drops the handle, unless it is gone already. */
    @Override
    public final void close() {
        if (handle.isOpen()) {
            dropHandle(handle.take());
        }
    }

    protected abstract void dropHandle(int index);
}
