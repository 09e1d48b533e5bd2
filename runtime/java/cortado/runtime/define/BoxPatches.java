package cortado.runtime.define;

import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/**
 * The interpreter boxes every kind of number, and so links their {@code toString}. That of the JDK names a charset,
 * which would bring the general decoder into a program that has only UTF-8.
 */
final class BoxPatches {
    private BoxPatches() {}

    @Patch("java/lang/Float")
    @ForDefinedClasses
    @Jdk(since = 24)
    static final class FloatPatch {
        @Replace
        static String toString(float value) {
            return new StringBuilder().append(value).toString();
        }
    }

    @Patch("java/lang/Double")
    @ForDefinedClasses
    @Jdk(since = 24)
    static final class DoublePatch {
        @Replace
        static String toString(double value) {
            return new StringBuilder().append(value).toString();
        }
    }
}
