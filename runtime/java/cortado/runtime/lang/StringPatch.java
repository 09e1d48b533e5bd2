package cortado.runtime.lang;

import cortado.runtime.Elements;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Frozen;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Interning, access to characters, and what initialisers may assume of strings. */
@Patch("java/lang/String")
public final class StringPatch {
    @Alias
    @Frozen
    private byte[] value;

    @Alias
    @Cache
    private int hash;

    @Alias
    @Cache
    private boolean hashIsZero;

    @Alias
    private StringPatch(byte[] value, byte coder) {}

    /** Takes the array for its own. */
    public static String ofLatin1(byte[] bytes) {
        return (String) (Object) new StringPatch(bytes, (byte) 0);
    }

    @Replace
    @BuildTime("intern")
    String intern() {
        return InternedStrings.add((String) (Object) this);
    }

    @Alias
    native int length();

    @Alias
    native boolean isLatin1();

    /** One test serves both encodings, and a loop up to {@code length()} decides it. */
    @Replace
    char charAt(int index) {
        if (index < 0 || index >= length()) {
            throw outOfRange(index);
        }
        return isLatin1() ? (char) (Elements.get(value, index) & 0xff) : Utf16Patch.getChar(value, index);
    }

    /** Has the JDK throw, in its own words. */
    @Cold
    private RuntimeException outOfRange(int index) {
        checkedCharAt(index);
        return null;
    }

    @Original("charAt")
    private native char checkedCharAt(int index);

    @Patch("java/lang/StringUTF16")
    static final class Utf16Patch {
        /** As on HotSpot, the callers of these two check the index. */
        @Replace
        static char getChar(byte[] bytes, int index) {
            return (char) (Elements.get(bytes, 2 * index) & 0xff | Elements.get(bytes, 2 * index + 1) << 8);
        }

        @Replace
        static void putChar(byte[] bytes, int index, int unit) {
            Elements.set(bytes, 2 * index, (byte) unit);
            Elements.set(bytes, 2 * index + 1, (byte) (unit >> 8));
        }

        @Replace
        @Jdk(until = 22)
        static boolean isBigEndian() {
            return false;
        }
    }
}
