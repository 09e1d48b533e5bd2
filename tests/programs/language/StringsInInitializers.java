import java.util.function.Supplier;

/** The compiler computes common methods of strings itself when it runs an initialiser. */
public class StringsInInitializers {
    static class Early {
        static final int RESULT = digest(1);
    }

    static int digest(int stride) {
        String[] texts = {"", "a", "ab", "abab", "\u00e9\u00ff", "a\u0100"};
        int[] characters = {-159, 'a', 'b', 0xff, 0x161, 0x10061};
        int sum = 0;
        for (String text : texts) {
            sum = sum * 31 + text.length() + text.concat("x").hashCode();
            sum = sum * 31 + bit(text.equals(null)) + bit(text.equals(characters));
            for (String other : texts) {
                sum = sum * 31 + text.compareTo(other) + 7 * text.indexOf(other);
                sum = sum * 31 + bit(text.equals(other)) + 2 * bit(text.endsWith(other));
                sum = sum * 31 + describe(text.concat(other), text);
                for (int at = -1; at <= text.length() + 1; at += stride) {
                    sum = sum * 3 + bit(text.startsWith(other, at));
                }
            }
            for (int character : characters) {
                sum = sum * 31 + text.indexOf(character) + 7 * text.lastIndexOf(character);
                for (int at = -1; at <= text.length() + 1; at += stride) {
                    sum = sum * 31 + text.indexOf(character, at);
                }
                for (int other : characters) {
                    sum = sum * 31 + describe(text.replace((char) character, (char) other), text);
                }
            }
            for (int start = 0; start < text.length(); start += stride) {
                sum = sum * 31 + text.charAt(start);
                for (int end = start; end <= text.length(); end++) {
                    sum = sum * 31 + describe(text.substring(start, end), text);
                }
            }
        }
        return sum;
    }

    /** Java specifies when these methods return their receiver. */
    static int describe(String result, String receiver) {
        return result.hashCode() * 2 + bit(result == receiver);
    }

    static int bit(boolean condition) {
        return condition ? 1 : 0;
    }

    static class PastTheEnd {
        static final char RESULT = "ab".charAt(2);
    }

    static class Backwards {
        static final String RESULT = "ab".substring(2, 1);
    }

    static void attempt(Supplier<Object> read) {
        try {
            System.out.println(read.get());
        } catch (ExceptionInInitializerError e) {
            System.out.println(e.getCause().getClass().getName());
        }
    }

    public static void main(String[] args) {
        System.out.println(Early.RESULT + " " + digest(args.length + 1));
        attempt(() -> PastTheEnd.RESULT);
        attempt(() -> Backwards.RESULT);
    }
}
