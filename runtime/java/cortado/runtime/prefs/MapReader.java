package cortado.runtime.prefs;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.prefs.InvalidPreferencesFormatException;

/** Parses a {@code map} element of {@code entry} elements, as a JVM wrote it or as an editor has saved it since. */
final class MapReader {
    static final String RESERVED = "&<>\"'";
    static final List<String> ENTITIES = List.of("amp", "lt", "gt", "quot", "apos");

    private final String text;
    private int at;

    MapReader(byte[] bytes) {
        text = decode(bytes).replace("\r\n", "\n");
    }

    private static String decode(byte[] bytes) {
        if (bytes.length > 1 && (bytes[0] & bytes[1] & 0xfe) == 0xfe) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        String declaration = text.substring(0, text.indexOf('>') + 1);
        return declaration.contains("8859-1") ? new String(bytes, StandardCharsets.ISO_8859_1) : text;
    }

    void readInto(Map<String, String> entries) throws InvalidPreferencesFormatException {
        skip("\ufeff");
        if (skipToMarkup("<!DOCTYPE")) {
            skipPast(">");
        }
        require(skipToMarkup("<map"));
        require(attributes().getOrDefault("MAP_XML_VERSION", "").compareTo("1.0") <= 0);
        if (!skip("/>")) {
            require(skip(">"));
            while (skipToMarkup("<entry")) {
                Map<String, String> entry = attributes();
                require(entry.containsKey("key") && entry.containsKey("value"));
                require(skip("/>") || skip("></entry") && skipToMarkup(">"));
                entries.put(entry.get("key"), entry.get("value"));
            }
            require(skip("</map") && skipToMarkup(">"));
        }
        require(skipToMarkup("") && at == text.length());
    }

    private Map<String, String> attributes() throws InvalidPreferencesFormatException {
        Map<String, String> attributes = new HashMap<>();
        for (skipSpace(); !text.startsWith(">", at) && !text.startsWith("/>", at); skipSpace()) {
            String name = skipPast("=").trim();
            skipSpace();
            require(skip("\"") || skip("'"));
            attributes.put(name, unescape(skipPast(text.substring(at - 1, at))));
        }
        return attributes;
    }

    /** White space counts as a space, unless a reference gives it (XML 1.0, section 3.3.3). */
    private String unescape(String value) throws InvalidPreferencesFormatException {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            char next = value.charAt(i);
            if (next == '&') {
                int end = value.indexOf(';', i);
                require(end >= 0);
                plain.appendCodePoint(resolve(value.substring(i + 1, end)));
                i = end;
            } else {
                plain.append(next < ' ' ? ' ' : next);
            }
        }
        return plain.toString();
    }

    private int resolve(String reference) throws InvalidPreferencesFormatException {
        if (!reference.startsWith("#")) {
            require(ENTITIES.contains(reference));
            return RESERVED.charAt(ENTITIES.indexOf(reference));
        }
        boolean isHex = reference.startsWith("#x");
        try {
            int point = Integer.parseInt(reference.substring(isHex ? 2 : 1), isHex ? 16 : 10);
            require(Character.isValidCodePoint(point));
            return point;
        } catch (NumberFormatException e) {
            throw new InvalidPreferencesFormatException(e);
        }
    }

    /** Skips white space, comments and processing instructions, and then the markup if that comes next. */
    private boolean skipToMarkup(String markup) throws InvalidPreferencesFormatException {
        for (skipSpace(); text.startsWith("<!--", at) || text.startsWith("<?", at); skipSpace()) {
            skipPast(skip("<!--") ? "-->" : "?>");
        }
        return skip(markup);
    }

    private void skipSpace() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
    }

    private boolean skip(String expected) {
        boolean isNext = text.startsWith(expected, at);
        at += isNext ? expected.length() : 0;
        return isNext;
    }

    /** Returns what comes before the end. */
    private String skipPast(String end) throws InvalidPreferencesFormatException {
        int start = at;
        int found = text.indexOf(end, start);
        require(found >= 0);
        at = found + end.length();
        return text.substring(start, found);
    }

    private void require(boolean isWellFormed) throws InvalidPreferencesFormatException {
        if (!isWellFormed) {
            throw new InvalidPreferencesFormatException("not a map of preferences, at character " + at);
        }
    }
}
