package cortado.runtime.lang;

import cortado.runtime.Elements;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Frozen;
import cortado.runtime.link.Inline;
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

    /** Takes the array for its own. It must have a character beyond Latin-1. */
    public static String ofUtf16(byte[] bytes) {
        return (String) (Object) new StringPatch(bytes, (byte) 1);
    }

    /** The string's own array, in Latin-1 or little-endian UTF-16. It must not be changed. */
    public static byte[] bytesOf(String text) {
        return ((StringPatch) (Object) text).value;
    }

    /**
     * Concatenates for the messages that nearly every program has. The operator would link {@code StringBuilder}, which
     * is a third of the smallest modules.
     */
    @Cold
    public static String joined(String first, String second, String third) {
        return joined(joined(first, second), third);
    }

    @Cold
    public static String joined(String first, String second) {
        StringPatch head = (StringPatch) (Object) first;
        StringPatch tail = (StringPatch) (Object) (second == null ? "null" : second);
        if (!head.isLatin1() || !tail.isLatin1()) {
            return first + second;
        }
        byte[] bytes = new byte[head.value.length + tail.value.length];
        Elements.copy(bytes, 0, head.value, 0, head.value.length);
        Elements.copy(bytes, head.value.length, tail.value, 0, tail.value.length);
        return ofLatin1(bytes);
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
        return unitAt((String) (Object) this, index);
    }

    /** The index must be within the string. */
    @Inline
    public static char unitAt(String text, int index) {
        StringPatch own = (StringPatch) (Object) text;
        return own.isLatin1() ? (char) (Elements.get(own.value, index) & 0xff) : Utf16Patch.getChar(own.value, index);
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
