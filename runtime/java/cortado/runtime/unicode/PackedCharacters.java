package cortado.runtime.unicode;

import cortado.runtime.link.Inline;

/** The characters beyond Latin-1. Each method links only the table that it reads, as {@link Properties} defines it. */
final class PackedCharacters extends CharacterData {
    static final PackedCharacters INSTANCE = new PackedCharacters();

    private PackedCharacters() {}

    @Inline
    private static int get(int property, int c) {
        return Properties.table(property).get(c);
    }

    @Inline
    private static boolean has(int property, int c) {
        return get(property, c) != 0;
    }

    @Inline
    private static boolean hasByType(int property, int c) {
        return Properties.tableByType(property).has(c);
    }

    @Override
    int getType(int c) {
        return get(Properties.TYPE, c);
    }

    @Override
    int toLowerCase(int c) {
        return c + get(Properties.TO_LOWER_CASE, c);
    }

    @Override
    int toUpperCase(int c) {
        return c + get(Properties.TO_UPPER_CASE, c);
    }

    @Override
    int toUpperCaseEx(int c) {
        int exception = get(Properties.UPPER_CASE_EXCEPTION, c);
        return exception != 0 ? exception : toUpperCase(c);
    }

    /** Only the first plane has characters that become several. */
    @Override
    char[] toUpperCaseCharArray(int c) {
        return Plane0.instance.toUpperCaseCharArray(c);
    }

    @Override
    int toTitleCase(int c) {
        return toUpperCase(c) + get(Properties.UPPER_TO_TITLE_CASE, c);
    }

    @Override
    int digit(int c, int radix) {
        int offset = get(Properties.DIGIT_OFFSET, c);
        int digit = c + offset & Properties.DIGIT_MASK;
        boolean isRadix = radix >= Character.MIN_RADIX && radix <= Character.MAX_RADIX;
        return offset != 0 && isRadix && digit < radix ? digit : -1;
    }

    @Override
    int getNumericValue(int c) {
        return get(Properties.NUMERIC_VALUE, c) - 1;
    }

    @Override
    byte getDirectionality(int c) {
        return (byte) (get(Properties.DIRECTIONALITY, c) - 1);
    }

    @Override
    boolean isDigit(int c) {
        return has(Properties.DIGIT, c);
    }

    @Override
    boolean isWhitespace(int c) {
        return has(Properties.WHITESPACE, c);
    }

    @Override
    boolean isMirrored(int c) {
        return has(Properties.MIRRORED, c);
    }

    @Override
    boolean isIdeographic(int c) {
        return has(Properties.IDEOGRAPHIC, c);
    }

    @Override
    boolean isOtherAlphabetic(int c) {
        return has(Properties.OTHER_ALPHABETIC, c);
    }

    @Override
    boolean isIdentifierIgnorable(int c) {
        return has(Properties.IDENTIFIER_IGNORABLE, c);
    }

    @Override
    boolean isLowerCase(int c) {
        return hasByType(Properties.LOWER_CASE, c);
    }

    @Override
    boolean isUpperCase(int c) {
        return hasByType(Properties.UPPER_CASE, c);
    }

    @Override
    boolean isJavaIdentifierStart(int c) {
        return hasByType(Properties.JAVA_IDENTIFIER_START, c);
    }

    @Override
    boolean isJavaIdentifierPart(int c) {
        return hasByType(Properties.JAVA_IDENTIFIER_PART, c);
    }

    @Override
    boolean isUnicodeIdentifierStart(int c) {
        return hasByType(Properties.UNICODE_IDENTIFIER_START, c);
    }

    @Override
    boolean isUnicodeIdentifierPart(int c) {
        return hasByType(Properties.UNICODE_IDENTIFIER_PART, c);
    }

    @Override
    boolean isEmoji(int c) {
        return has(Properties.EMOJI, c);
    }

    @Override
    boolean isEmojiPresentation(int c) {
        return has(Properties.EMOJI_PRESENTATION, c);
    }

    @Override
    boolean isEmojiModifier(int c) {
        return has(Properties.EMOJI_MODIFIER, c);
    }

    @Override
    boolean isEmojiModifierBase(int c) {
        return has(Properties.EMOJI_MODIFIER_BASE, c);
    }

    @Override
    boolean isEmojiComponent(int c) {
        return has(Properties.EMOJI_COMPONENT, c);
    }

    @Override
    boolean isExtendedPictographic(int c) {
        return has(Properties.EXTENDED_PICTOGRAPHIC, c);
    }
}
