package cortado.runtime;

import cortado.runtime.link.Cold;

/** Refuses what a module cannot do. */
public final class Unsupported {
    private Unsupported() {}

    @Cold
    public static UnsupportedOperationException feature(String what) {
        return new UnsupportedOperationException("cortado does not support " + what);
    }
}
