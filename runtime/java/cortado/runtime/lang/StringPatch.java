package cortado.runtime.lang;

import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Frozen;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Interning, and what initialisers may assume of strings. */
@Patch("java/lang/String")
final class StringPatch {
    @Alias
    @Frozen
    private byte[] value;

    @Alias
    @Cache
    private int hash;

    @Alias
    @Cache
    private boolean hashIsZero;

    @Replace
    @BuildTime("intern")
    String intern() {
        return Interned.add((String) (Object) this);
    }

    private static final class Interned {
        /** Open addressing, at most half full. */
        private static String[] table = new String[64];

        private static int size;

        @ForEachConstant("table")
        static String add(String string) {
            int mask = table.length - 1;
            int index = string.hashCode() * 0x9e3779b9 >>> Integer.numberOfLeadingZeros(mask);
            for (; table[index] != null; index = index + 1 & mask) {
                if (table[index].equals(string)) {
                    return table[index];
                }
            }
            table[index] = string;
            if (++size > table.length / 2) {
                String[] old = table;
                table = new String[2 * old.length];
                size = 0;
                for (String kept : old) {
                    if (kept != null) {
                        add(kept);
                    }
                }
            }
            return string;
        }
    }

    @Patch("java/lang/StringUTF16")
    static final class Utf16Patch {
        @Replace
        @Jdk(until = 22)
        static boolean isBigEndian() {
            return false;
        }
    }
}
