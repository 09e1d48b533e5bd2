package cortado.runtime.text;

/** Changes the case of names, without linking Unicode's tables. */
public final class Ascii {
    private Ascii() {}

    public static String upperCase(String name) {
        return shift(name, 'a', 'A');
    }

    static String lowerCase(String name) {
        return shift(name, 'A', 'a');
    }

    static boolean isLetter(char c) {
        return (c | ' ') >= 'a' && (c | ' ') <= 'z';
    }

    private static String shift(String name, char from, char to) {
        char[] text = name.toCharArray();
        for (int i = 0; i < text.length; i++) {
            text[i] = text[i] >= from && text[i] <= from + 'z' - 'a' ? (char) (text[i] - from + to) : text[i];
        }
        return new String(text);
    }
}
