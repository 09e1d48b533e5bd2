package cortado.runtime.text;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.WithCaller;

/**
 * Fills in the JDK's own XML messages, and the patterns that join a date to a time. They have no typed arguments, but
 * {@code MessageFormat} cannot know that, and would link every format of numbers and dates.
 */
final class PlainMessages {
    private PlainMessages() {}

    @Fold
    static boolean sufficeFor(Class<?> caller) {
        return "java.xml".equals(caller.getModule().getName())
                || caller.getName().equals("sun.util.locale.provider.LocaleResources");
    }

    static String format(String pattern, Object[] arguments) {
        StringBuilder text = new StringBuilder();
        boolean isQuoted = false;
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            if (pattern.startsWith("''", i)) {
                text.append(pattern.charAt(i++));
            } else if (next == '\'') {
                isQuoted = !isQuoted;
            } else if (next == '{' && !isQuoted) {
                int end = pattern.indexOf('}', i);
                int index = Integer.parseInt(pattern.substring(i + 1, Math.max(end, i + 1)));
                boolean isGiven = arguments != null && index < arguments.length;
                text.append(isGiven ? describe(arguments[index]) : "{" + index + "}");
                i = end;
            } else {
                text.append(next);
            }
        }
        return text.toString();
    }

    /** Whole numbers are grouped as in English. */
    private static String describe(Object argument) {
        StringBuilder text = new StringBuilder(String.valueOf(argument));
        if (argument instanceof Integer || argument instanceof Long) {
            for (int at = text.length() - 3; at > (text.charAt(0) == '-' ? 1 : 0); at -= 3) {
                text.insert(at, ',');
            }
        }
        return text.toString();
    }

    @Patch("java/text/MessageFormat")
    static final class MessageFormatPatch {
        @Alias
        @WithCaller
        static native String format(String pattern, Object[] arguments);

        @Inline
        static String format(String pattern, Object[] arguments, Class<?> caller) {
            return sufficeFor(caller) ? PlainMessages.format(pattern, arguments) : formatFully(pattern, arguments);
        }

        @Original("format")
        private static native String formatFully(String pattern, Object[] arguments);
    }
}
