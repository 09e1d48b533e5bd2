// Every property of every code point, since the module has them in tables of its own.
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

public class CharacterProperties {
    static void number(String name, IntUnaryOperator property) {
        long hash = 0;
        for (int c = -300; c <= Character.MAX_CODE_POINT + 300; c++) hash = hash * 31 + property.applyAsInt(c);
        System.out.println(name + " " + hash + " " + property.applyAsInt(Integer.MIN_VALUE));
    }

    static void flag(String name, IntPredicate property) {
        number(name, c -> property.test(c) ? 1 : 0);
    }

    public static void main(String[] args) {
        number("type", Character::getType);
        number("lower", Character::toLowerCase);
        number("upper", Character::toUpperCase);
        number("title", Character::toTitleCase);
        number("value", Character::getNumericValue);
        number("direction", Character::getDirectionality);
        number("digit", c -> Character.digit(c, 36) * 37 + Character.digit(c, c % 41 - 1));
        number("expanded", c -> c < 0 || c > 0x1ffff ? 0 : Character.toString(c).toUpperCase(Locale.ROOT).hashCode());
        flag("isDigit", Character::isDigit);
        flag("isWhitespace", Character::isWhitespace);
        flag("isMirrored", Character::isMirrored);
        flag("isIdeographic", Character::isIdeographic);
        flag("isAlphabetic", Character::isAlphabetic);
        flag("isIdentifierIgnorable", Character::isIdentifierIgnorable);
        flag("isLowerCase", Character::isLowerCase);
        flag("isUpperCase", Character::isUpperCase);
        flag("isJavaIdentifierStart", Character::isJavaIdentifierStart);
        flag("isJavaIdentifierPart", Character::isJavaIdentifierPart);
        flag("isUnicodeIdentifierStart", Character::isUnicodeIdentifierStart);
        flag("isUnicodeIdentifierPart", Character::isUnicodeIdentifierPart);
    }
}
