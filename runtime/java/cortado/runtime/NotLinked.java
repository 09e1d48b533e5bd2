package cortado.runtime;

import cortado.runtime.link.Cold;
import java.util.Arrays;

/** Says that something exists, but that the compiler saw no sign of the program asking for it. */
public final class NotLinked {
    private NotLinked() {}

    /** {@code literal} is what would have shown the compiler. */
    @Cold
    public static LinkageError error(String what, String literal) {
        return error(what + " exists but was not linked; build with -D cortado.link=" + literal);
    }

    @Cold
    public static LinkageError error(String message) {
        return new LinkageError(message);
    }

    /** Throws if the name's hash code is among these sorted ones. */
    public static void refuseIfAmong(int[] hashes, String kind, String name) {
        if (Arrays.binarySearch(hashes, name.hashCode()) >= 0) {
            throw error(kind + " " + name, name);
        }
    }
}
