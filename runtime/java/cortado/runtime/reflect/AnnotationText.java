package cortado.runtime.reflect;

import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.reflect.Array;

/** Prints the values of annotations with a loop. The JDK's streams would be in every program that reads annotations. */
@Patch("sun/reflect/annotation/AnnotationInvocationHandler")
final class AnnotationText {
    private AnnotationText() {}

    @Replace
    private static String memberValueToString(Object value) {
        if (!value.getClass().isArray()) {
            return scalarToString(value);
        }
        StringBuilder text = new StringBuilder("{");
        for (int index = 0; index < Array.getLength(value); index++) {
            text.append(index == 0 ? "" : ", ").append(scalarToString(Array.get(value, index)));
        }
        return text.append('}').toString();
    }

    private static String scalarToString(Object value) {
        if (value instanceof String string) {
            return toSourceString(string);
        } else if (value instanceof Class<?> type) {
            return toSourceString(type);
        } else if (value instanceof Character letter) {
            return toSourceString(letter.charValue());
        } else if (value instanceof Byte number) {
            return toSourceString(number.byteValue());
        } else if (value instanceof Long number) {
            return toSourceString(number.longValue());
        } else if (value instanceof Float number) {
            return toSourceString(number.floatValue());
        } else if (value instanceof Double number) {
            return toSourceString(number.doubleValue());
        }
        return value instanceof Enum<?> constant && Release.feature() >= 19 ? constant.name() : value.toString();
    }

    @Alias
    private static native String toSourceString(String value);

    @Alias
    private static native String toSourceString(Class<?> value);

    @Alias
    private static native String toSourceString(char value);

    @Alias
    private static native String toSourceString(byte value);

    @Alias
    private static native String toSourceString(long value);

    @Alias
    private static native String toSourceString(float value);

    @Alias
    private static native String toSourceString(double value);
}
