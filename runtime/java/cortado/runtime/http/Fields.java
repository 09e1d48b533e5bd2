package cortado.runtime.http;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The header fields of a message, in order. Names are compared without regard to the case of ASCII letters. */
final class Fields {
    /** Each name is followed by its value. */
    private final ArrayList<String> parts = new ArrayList<>();

    int size() {
        return parts.size() / 2;
    }

    String name(int index) {
        return parts.get(2 * index);
    }

    String value(int index) {
        return parts.get(2 * index + 1);
    }

    boolean isNamed(int index, String name) {
        return isSameName(name(index), name);
    }

    /** Null if there is none. */
    String first(String name) {
        for (int i = 0; i < size(); i++) {
            if (isNamed(i, name)) {
                return value(i);
            }
        }
        return null;
    }

    String last(String name) {
        List<String> values = all(name);
        return values.isEmpty() ? null : values.get(values.size() - 1);
    }

    List<String> all(String name) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            if (isNamed(i, name)) {
                values.add(value(i));
            }
        }
        return values;
    }

    /** No host takes a folded line, so line breaks become spaces, as RFC 9112 allows in section 5.2. */
    void add(String name, String value) {
        parts.add(unfold(name));
        parts.add(value == null ? null : unfold(value));
    }

    void addAll(Map<String, List<String>> fields) {
        for (Map.Entry<String, List<String>> field : fields.entrySet()) {
            for (String value : field.getValue()) {
                add(field.getKey(), value);
            }
        }
    }

    void addIfAbsent(String name, String value) {
        if (value != null && first(name) == null) {
            add(name, value);
        }
    }

    void set(String name, String value) {
        remove(name);
        add(name, value);
    }

    void remove(String name) {
        for (int i = size() - 1; i >= 0; i--) {
            if (isNamed(i, name)) {
                removeAt(i);
            }
        }
    }

    /** The prefix is in lower case. */
    void removeWithPrefix(String prefix) {
        for (int i = size() - 1; i >= 0; i--) {
            if (lowerCase(name(i)).startsWith(prefix)) {
                removeAt(i);
            }
        }
    }

    private void removeAt(int index) {
        parts.remove(2 * index + 1);
        parts.remove(2 * index);
    }

    /** Adds each value to the list of its name, and gives the map. */
    Map<String, List<String>> groupInto(Map<String, List<String>> groups) {
        for (int i = 0; i < size(); i++) {
            List<String> values = groups.get(name(i));
            if (values == null) {
                groups.put(name(i), values = new ArrayList<>());
            }
            values.add(value(i));
        }
        return groups;
    }

    static boolean isAmong(String name, String[] names) {
        for (String other : names) {
            if (isSameName(name, other)) {
                return true;
            }
        }
        return false;
    }

    /** Unlike {@code equalsIgnoreCase}, this links no tables of Unicode. */
    static boolean isSameName(String one, String other) {
        boolean isSame = one.length() == other.length();
        for (int i = 0; isSame && i < one.length(); i++) {
            isSame = lowerCase(one.charAt(i)) == lowerCase(other.charAt(i));
        }
        return isSame;
    }

    static String lowerCase(String name) {
        char[] units = name.toCharArray();
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) lowerCase(units[i]);
        }
        return new String(units);
    }

    private static int lowerCase(char unit) {
        return unit >= 'A' && unit <= 'Z' ? unit + ('a' - 'A') : unit;
    }

    private static String unfold(String text) {
        return text.replace('\r', ' ').replace('\n', ' ');
    }
}
