package cortado.runtime.lang;

/** The bits of the field {@code traits} of {@link ClassPatch}. */
final class ClassTraits {
    static final int PRIMITIVE = 1;
    static final int HIDDEN = 2;
    static final int RECORD = 4;
    static final int LOCAL_OR_ANONYMOUS = 8;
    static final int COMPARABLE_TO_ITSELF = 16;
    static final int ASSERTIONS = 32;
    static final int APPLICATION = 64;
    static final int OWN_INITIALIZER = 128;
    static final int ANY_INITIALIZER = 256;
    /** Whether the simple name is what follows the last dollar sign of the name. */
    static final int SIMPLE_NAME_IS_SUFFIX = 512;

    private ClassTraits() {}
}
