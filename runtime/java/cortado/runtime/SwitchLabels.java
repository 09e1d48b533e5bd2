package cortado.runtime;

import cortado.runtime.link.Inline;

/** Matches the constant labels of pattern switches. Compiled code calls these. */
@Inline
final class SwitchLabels {
    private SwitchLabels() {}

    static boolean isNumber(Object target, int label) {
        return target instanceof Number number
                ? number.intValue() == label
                : target instanceof Character c && c == label;
    }

    static boolean isText(Object target, String label) {
        return label.equals(target);
    }

    static boolean isConstant(Object target, String name) {
        return target instanceof Enum<?> constant && name.equals(constant.name());
    }
}
