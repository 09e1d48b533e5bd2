package cortado.runtime.unicode;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/**
 * The JDK has a subclass for Latin-1 and one for each plane, whose tables take 50 kB whichever property is read. At run
 * time {@link PackedCharacters} stands in for those of the planes.
 */
@Patch("java/lang/CharacterData")
abstract class CharacterData {
    @Alias
    CharacterData() {}

    @Replace
    static CharacterData of(int c) {
        if (c >>> 8 == 0) {
            return Latin1.instance;
        }
        return Stage.isBuildTime() ? unpacked(c) : PackedCharacters.INSTANCE;
    }

    @Original("of")
    static native CharacterData unpacked(int c);

    /** Null if the plane has none. */
    Runs.Tables tables() {
        return null;
    }

    /** The planes that have tables override this. */
    int getPropertiesEx(int c) {
        return 0;
    }

    @Alias
    native int getProperties(int c);

    @Alias
    native int getType(int c);

    @Alias
    native int toLowerCase(int c);

    @Alias
    native int toUpperCase(int c);

    @Alias
    native int toUpperCaseEx(int c);

    @Alias
    native char[] toUpperCaseCharArray(int c);

    @Alias
    native int toTitleCase(int c);

    @Alias
    native int digit(int c, int radix);

    @Alias
    native int getNumericValue(int c);

    @Alias
    native byte getDirectionality(int c);

    @Alias
    native boolean isDigit(int c);

    @Alias
    native boolean isWhitespace(int c);

    @Alias
    native boolean isMirrored(int c);

    @Alias
    native boolean isIdeographic(int c);

    @Alias
    native boolean isOtherAlphabetic(int c);

    @Alias
    native boolean isIdentifierIgnorable(int c);

    @Alias
    native boolean isLowerCase(int c);

    @Alias
    native boolean isUpperCase(int c);

    @Alias
    native boolean isJavaIdentifierStart(int c);

    @Alias
    native boolean isJavaIdentifierPart(int c);

    @Alias
    native boolean isUnicodeIdentifierStart(int c);

    @Alias
    native boolean isUnicodeIdentifierPart(int c);

    @Alias
    @Jdk(since = 21)
    native boolean isEmoji(int c);

    @Alias
    @Jdk(since = 21)
    native boolean isEmojiPresentation(int c);

    @Alias
    @Jdk(since = 21)
    native boolean isEmojiModifier(int c);

    @Alias
    @Jdk(since = 21)
    native boolean isEmojiModifierBase(int c);

    @Alias
    @Jdk(since = 21)
    native boolean isEmojiComponent(int c);

    @Alias
    @Jdk(since = 21)
    native boolean isExtendedPictographic(int c);

    @Patch("java/lang/CharacterDataLatin1")
    abstract static class Latin1 extends CharacterData {
        @Alias
        static Latin1 instance;
    }

    @Patch("java/lang/CharacterData00")
    abstract static class Plane0 extends CharacterData {
        @Alias
        static Plane0 instance;

        @Alias
        static char[] X;

        @Alias
        static char[] Y;

        @Override
        Runs.Tables tables() {
            return new Runs.Tables(X, Y);
        }
    }

    @Patch("java/lang/CharacterData01")
    abstract static class Plane1 extends CharacterData {
        @Alias
        static char[] X;

        @Alias
        static char[] Y;

        @Override
        Runs.Tables tables() {
            return new Runs.Tables(X, Y);
        }
    }

    @Patch("java/lang/CharacterData02")
    abstract static class Plane2 extends CharacterData {
        @Alias
        static char[] X;

        @Alias
        static char[] Y;

        @Override
        Runs.Tables tables() {
            return new Runs.Tables(X, Y);
        }
    }

    @Patch("java/lang/CharacterData03")
    abstract static class Plane3 extends CharacterData {
        @Alias
        static char[] X;

        @Alias
        static char[] Y;

        @Override
        Runs.Tables tables() {
            return new Runs.Tables(X, Y);
        }
    }

    @Patch("java/lang/CharacterData0E")
    abstract static class Plane14 extends CharacterData {
        @Alias
        static char[] X;

        @Alias
        static char[] Y;

        @Override
        Runs.Tables tables() {
            return new Runs.Tables(X, Y);
        }
    }
}
