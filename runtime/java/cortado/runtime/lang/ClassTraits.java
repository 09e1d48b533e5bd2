package cortado.runtime.lang;

/** The bits of the field {@code traits} of {@link ClassPatch}. */
public final class ClassTraits {
    public static final int PRIMITIVE = 1;
    public static final int HIDDEN = 2;
    public static final int RECORD = 4;
    public static final int LOCAL_OR_ANONYMOUS = 8;
    public static final int COMPARABLE_TO_ITSELF = 16;
    public static final int ASSERTIONS = 32;
    public static final int APPLICATION = 64;
    public static final int OWN_INITIALIZER = 128;
    public static final int ANY_INITIALIZER = 256;
    /** Whether the simple name is what follows the last dollar sign of the name. */
    public static final int SIMPLE_NAME_IS_SUFFIX = 512;

    private ClassTraits() {}
}
