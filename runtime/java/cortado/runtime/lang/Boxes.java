package cortado.runtime.lang;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/**
 * Tells the analysis that {@code valueOf} never gives null. It cannot know that of the elements of a cache, but it does
 * of a receiver.
 */
final class Boxes {
    private Boxes() {}

    @Patch("java/lang/Integer")
    static final class IntegerPatch {
        @Replace
        static IntegerPatch valueOf(int value) {
            return box(value).itself();
        }

        @Original("valueOf")
        private static native IntegerPatch box(int value);

        private IntegerPatch itself() {
            return this;
        }
    }

    @Patch("java/lang/Long")
    static final class LongPatch {
        @Replace
        static LongPatch valueOf(long value) {
            return box(value).itself();
        }

        @Original("valueOf")
        private static native LongPatch box(long value);

        private LongPatch itself() {
            return this;
        }
    }

    @Patch("java/lang/Character")
    static final class CharacterPatch {
        @Replace
        static CharacterPatch valueOf(char value) {
            return box(value).itself();
        }

        @Original("valueOf")
        private static native CharacterPatch box(char value);

        private CharacterPatch itself() {
            return this;
        }
    }
}
