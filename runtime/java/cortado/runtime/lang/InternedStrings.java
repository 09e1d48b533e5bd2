package cortado.runtime.lang;

import cortado.runtime.link.ForEachConstant;
import java.util.Arrays;

/** The pool of {@code String.intern}. */
final class InternedStrings {
    /**
     * The program's literals, until the first call hashes them. In this order, which is about that of the strings in the
     * module, the references to them compress to a fraction of what a hash table would take.
     */
    private static String[] literals = new String[64];

    private static int literalCount;

    /** Open addressing, at most half full. */
    private static String[] table;

    private static int size;

    private InternedStrings() {}

    @ForEachConstant(value = "literals", isGuess = false)
    static void list(String literal) {
        if (literalCount == literals.length) {
            literals = Arrays.copyOf(literals, literalCount + literalCount / 2);
        }
        literals[literalCount++] = literal;
    }

    static String add(String string) {
        if (table == null) {
            rehash(literals);
            literals = null;
        } else if (size > table.length / 2) {
            rehash(table);
        }
        return insert(string);
    }

    private static void rehash(String[] strings) {
        table = new String[Integer.highestOneBit(strings.length - 1) * 4];
        size = 0;
        for (String string : strings) {
            if (string != null) {
                insert(string);
            }
        }
    }

    private static String insert(String string) {
        int mask = table.length - 1;
        int index = string.hashCode() * 0x9e3779b9 >>> Integer.numberOfLeadingZeros(mask);
        for (; table[index] != null; index = index + 1 & mask) {
            if (table[index].equals(string)) {
                return table[index];
            }
        }
        size++;
        return table[index] = string;
    }
}
