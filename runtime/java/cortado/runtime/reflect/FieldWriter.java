package cortado.runtime.reflect;

/** Writes one field. The compiler writes a subclass for it, or a case in one of the {@link Switches}. */
abstract class FieldWriter {
    public abstract void write(Object holder, Object value);
}
