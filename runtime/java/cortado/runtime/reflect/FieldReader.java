package cortado.runtime.reflect;

/** Reads one field. The compiler writes a subclass for it, or a case in one of the {@link Switches}. */
public abstract class FieldReader {
    protected FieldReader() {}

    public abstract Object read(Object holder);
}
