package cortado.runtime;

import cortado.runtime.link.Cold;
import java.util.Arrays;
import java.util.Collection;

/**
 * Reports a miss: something exists, but the compiler saw no sign of the program asking for it. Callers throw the result,
 * though these methods return only with {@code --on-miss throw}.
 */
public final class NotLinked {
    private NotLinked() {}

    /** {@code literal} is what would have shown the compiler. */
    @Cold
    public static LinkageError error(String what, String literal) {
        return new Advice().link(literal).after(what.concat(" exists but was not linked"));
    }

    /** The message must end in the flags that cure the miss. {@link Advice} quotes those that are no constants. */
    @Cold
    public static LinkageError error(String message) {
        return Misses.raise(message);
    }

    /** What a module keeps of the names that it may lack. */
    public static int[] hashesOf(Collection<String> names) {
        int[] hashes = new int[names.size()];
        int count = 0;
        for (String name : names) {
            hashes[count++] = name.hashCode();
        }
        Arrays.sort(hashes);
        return hashes;
    }

    public static boolean isAmong(int[] hashes, String name) {
        return Arrays.binarySearch(hashes, name.hashCode()) >= 0;
    }
}
