package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Appends with one test for room where the builder's array and encoding can stay. The rest is left to the JDK. */
@Patch("java/lang/AbstractStringBuilder")
@ForSpeed
final class BuilderPatch {
    private static final byte LATIN_1 = 0;

    @Patch("java/lang/String")
    static final class Text {
        @Alias
        byte[] value;

        @Alias
        byte coder;
    }

    @Alias
    byte[] value;

    /** The encoding, as the shift from characters to bytes. */
    @Alias
    byte coder;

    @Alias
    int count;

    @Replace
    BuilderPatch append(char unit) {
        byte[] bytes = value;
        int at = count;
        if (coder == LATIN_1) {
            if (unit > CodeUnits.LAST_LATIN_1 || at < 0 || at >= bytes.length) {
                return appendAny(unit);
            }
            Elements.set(bytes, at, (byte) unit);
        } else {
            if (at < 0 || at >= bytes.length >> 1) {
                return appendAny(unit);
            }
            Bytes.putChar(bytes, 2 * at, unit);
        }
        count = at + 1;
        return this;
    }

    @Replace
    BuilderPatch append(Text text) {
        if (text == null || text.coder != coder || count < 0 || count > value.length >> coder
                || text.value.length > value.length - (count << coder)) {
            return appendAny(text);
        }
        ShortCopies.copy(value, count << coder, text.value, 0, text.value.length);
        count += text.value.length >> coder;
        return this;
    }

    /** Later JDKs call {@code compress} themselves. */
    @Replace
    @Jdk(until = 24)
    private void appendChars(char[] source, int from, int end) {
        if (coder == LATIN_1) {
            int done = CodeUnits.narrow(source, from, value, count, end - from, CodeUnits.LAST_LATIN_1);
            count += done;
            from += done;
        }
        if (from < end) {
            appendAny(source, from, end);
        }
    }

    @Original("append")
    @Cold
    private native BuilderPatch appendAny(char unit);

    @Original("append")
    private native BuilderPatch appendAny(Text text);

    @Original("appendChars")
    @Jdk(until = 24)
    private native void appendAny(char[] source, int from, int end);
}
