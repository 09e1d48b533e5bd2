package cortado.runtime.reflect;

/** The compiler writes a subclass for each field that reflection may write. */
abstract class FieldWriter {
    public abstract void write(Object holder, Object value);
}
