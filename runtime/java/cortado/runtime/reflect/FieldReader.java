package cortado.runtime.reflect;

/** The compiler writes a subclass for each field that reflection may read. */
abstract class FieldReader {
    public abstract Object read(Object holder);
}
