package shop;

import java.text.MessageFormat;

public class Messages {
    public static String describe(String pattern, Object... arguments) {
        MessageFormat format = new MessageFormat(pattern);
        return format.format(arguments) + " " + format.toPattern();
    }
}
