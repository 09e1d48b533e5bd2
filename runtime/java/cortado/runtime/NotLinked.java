package cortado.runtime;

import cortado.runtime.link.Cold;
import cortado.runtime.reflect.ClassMembers;
import java.lang.reflect.Member;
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
        return error(what + " exists but was not linked; build with -D cortado.link=" + literal);
    }

    @Cold
    public static LinkageError error(String message) {
        return Misses.raise(message);
    }

    /** {@code subject} ends in its verb. */
    @Cold
    public static LinkageError reflection(String subject, String pattern) {
        return error(subject + " not linked for reflection; build with --reflect '" + pattern + "'");
    }

    @Cold
    public static LinkageError reflection(String subject, Class<?> type) {
        return reflection(subject, type.getName());
    }

    @Cold
    public static LinkageError member(Member member) {
        Class<?> holder = member.getDeclaringClass();
        // No pattern names the class of a lambda or a proxy, but their methods are linked with the interface's.
        Class<?> named = ClassMembers.membersOf(holder).isGenerated() ? holder.getInterfaces()[0] : holder;
        return reflection("the member " + member.getName() + " of " + holder.getName() + " was", named);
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
