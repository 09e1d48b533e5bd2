package cortado.runtime;

import cortado.runtime.link.Cold;

/** Refuses what a module cannot do. */
public final class Unsupported {
    private Unsupported() {}

    public static UnsupportedOperationException definingClasses() {
        return feature("defining a class at run time, since all classes are compiled ahead of time");
    }

    @Cold
    public static UnsupportedOperationException feature(String what) {
        return new UnsupportedOperationException("cortado does not support " + what);
    }
}
