package cortado.runtime.reflect;

/** Writes one field. The compiler writes a subclass for it, or a case in one of the {@link Switches}. */
public abstract class FieldWriter {
    protected FieldWriter() {}

    public abstract void write(Object holder, Object value);
}
