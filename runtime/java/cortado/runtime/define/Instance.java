package cortado.runtime.define;

/**
 * The class of an object and the fields that defined classes have added to it. The {@link Shell} for {@code Object}
 * extends this class, which saves an object and a load. Any other holds an instance of it.
 */
class Instance {
    private static final long[] NO_NUMBERS = {};
    private static final Object[] NO_REFERENCES = {};
    private static final int INLINE_REFERENCES = 2;

    DefinedClass type;
    long[] numbers;
    /** The references after the first two, or else what a lambda has captured. */
    Object[] references;
    // With these, a small object needs no array.
    private Object first;
    private Object second;

    /** Throws {@code ClassCastException} unless the object's class is a defined one. */
    static Instance of(Object object) {
        return object instanceof Instance plain ? plain : ((Shell) object).instance();
    }

    /** Gives a new shell its class, and fields that are all zero. */
    static Object attach(Object shell, DefinedClass type) {
        ownFor(shell).lay(type, type.layout);
        return shell;
    }

    /** Gives the shallow copy of a shell fields of its own. */
    static void detach(Object copy) {
        Instance original = of(copy);
        Instance own = ownFor(copy);
        own.type = original.type;
        own.numbers = original.numbers.clone();
        own.references = original.references.clone();
        own.first = original.first;
        own.second = original.second;
    }

    private static Instance ownFor(Object shell) {
        if (shell instanceof Instance plain) {
            return plain;
        }
        Instance instance = new Instance();
        ((Shell) shell).hold(instance);
        return instance;
    }

    final Instance lay(DefinedClass owner, Layout layout) {
        type = owner;
        numbers = layout.numbers == 0 ? NO_NUMBERS : new long[layout.numbers];
        int others = layout.references - INLINE_REFERENCES;
        references = others <= 0 ? NO_REFERENCES : new Object[others];
        return this;
    }

    final Object reference(int index) {
        return index == 0 ? first : index == 1 ? second : references[index - INLINE_REFERENCES];
    }

    final void setReference(int index, Object value) {
        switch (index) {
            case 0 -> first = value;
            case 1 -> second = value;
            default -> references[index - INLINE_REFERENCES] = value;
        }
    }
}
