package cortado.runtime.unicode;

import cortado.runtime.link.Fold;
import cortado.runtime.packed.CodePointTable;

/**
 * Makes the table of one property from the JDK's answers, at build time. Each property is expressed so that its runs
 * are long, and so that zero stands for what the JDK says of a number that is no code point.
 */
final class Properties {
    static final int TYPE = 0;
    static final int TO_LOWER_CASE = 1;
    static final int TO_UPPER_CASE = 2;
    static final int UPPER_CASE_EXCEPTION = 3;
    static final int UPPER_TO_TITLE_CASE = 4;
    static final int DIGIT_OFFSET = 5;
    static final int NUMERIC_VALUE = 6;
    static final int DIRECTIONALITY = 7;

    // The flags.
    static final int DIGIT = 8;
    static final int WHITESPACE = 9;
    static final int MIRRORED = 10;
    static final int IDEOGRAPHIC = 11;
    static final int OTHER_ALPHABETIC = 12;
    static final int IDENTIFIER_IGNORABLE = 13;
    static final int LOWER_CASE = 14;
    static final int UPPER_CASE = 15;
    static final int JAVA_IDENTIFIER_START = 16;
    static final int JAVA_IDENTIFIER_PART = 17;
    static final int UNICODE_IDENTIFIER_START = 18;
    static final int UNICODE_IDENTIFIER_PART = 19;
    static final int EMOJI = 20;
    static final int EMOJI_PRESENTATION = 21;
    static final int EMOJI_MODIFIER = 22;
    static final int EMOJI_MODIFIER_BASE = 23;
    static final int EMOJI_COMPONENT = 24;
    static final int EXTENDED_PICTOGRAPHIC = 25;

    static final int DIGIT_MASK = 63;

    private static final int[] TYPES = ofEachKind(TYPE);

    private Properties() {}

    @Fold
    static CodePointTable table(int property) {
        return property == TYPE || property >= DIGIT ? Runs.ALL.spread(ofEachKind(property)) : varying(property);
    }

    /** For a flag that mostly follows from the general category. */
    @Fold
    static TableByType tableByType(int property) {
        return new TableByType(TYPES, ofEachKind(property));
    }

    private static int[] ofEachKind(int property) {
        Runs runs = Runs.ALL;
        int[] values = new int[runs.kindCount];
        for (int kind = 0; kind < values.length; kind++) {
            values[kind] = property >= DIGIT
                    ? has(property, runs.planes[kind], runs.samples[kind]) ? 1 : 0
                    : valueOf(property, runs.planes[kind], runs.samples[kind]);
        }
        return values;
    }

    /** For a property that the JDK may take from a character's code, and not only from its kind. */
    private static CodePointTable varying(int property) {
        Runs runs = Runs.ALL;
        int[] values = ofEachKind(property);
        boolean[] mayVary = new boolean[values.length];
        for (int kind = 0; kind < values.length; kind++) {
            mayVary[kind] = mayVary(property, runs.planes[kind], runs.samples[kind]);
        }
        CodePointTable.Builder table = new CodePointTable.Builder();
        for (int run = 0, last = 0; run < runs.count; run++) {
            int kind = runs.kinds[run];
            int end = mayVary[kind] ? runs.starts[run + 1] : runs.starts[run] + 1;
            for (int c = runs.starts[run]; c < end; c++) {
                int value = mayVary[kind] ? valueOf(property, runs.planes[kind], c) : values[kind];
                if (value != last) {
                    last = value;
                    table.setFrom(c, value);
                }
            }
        }
        return table.build();
    }

    private static boolean mayVary(int property, CharacterData plane, int c) {
        return switch (property) {
            case DIGIT_OFFSET -> plane.digit(c, Character.MAX_RADIX) >= 0;
            case NUMERIC_VALUE -> plane.getNumericValue(c) != -1;
            case DIRECTIONALITY -> plane.getType(c) == Character.FORMAT;
            case TO_LOWER_CASE -> plane.isUpperCase(c) || plane.getType(c) == Character.TITLECASE_LETTER;
            default -> plane.isLowerCase(c) || plane.getType(c) == Character.TITLECASE_LETTER
                    || property == UPPER_TO_TITLE_CASE && plane.isUpperCase(c);
        };
    }

    private static int valueOf(int property, CharacterData plane, int c) {
        return switch (property) {
            case TYPE -> plane.getType(c);
            case TO_LOWER_CASE -> plane.toLowerCase(c) - c;
            case TO_UPPER_CASE -> plane.toUpperCase(c) - c;
            case UPPER_CASE_EXCEPTION -> plane.toUpperCaseEx(c) == plane.toUpperCase(c) ? 0 : plane.toUpperCaseEx(c);
            case UPPER_TO_TITLE_CASE -> plane.toTitleCase(c) - plane.toUpperCase(c);
            case DIGIT_OFFSET -> digitOffset(plane.digit(c, Character.MAX_RADIX), c);
            case NUMERIC_VALUE -> plane.getNumericValue(c) + 1;
            default -> plane.getDirectionality(c) + 1;
        };
    }

    /** A negative number that, added to {@code c}, gives the digit in the bits of the mask. Zero for no digit. */
    private static int digitOffset(int digit, int c) {
        return digit < 0 ? 0 : digit - c | ~DIGIT_MASK;
    }

    private static boolean has(int property, CharacterData plane, int c) {
        return switch (property) {
            case DIGIT -> plane.isDigit(c);
            case WHITESPACE -> plane.isWhitespace(c);
            case MIRRORED -> plane.isMirrored(c);
            case IDEOGRAPHIC -> plane.isIdeographic(c);
            case OTHER_ALPHABETIC -> plane.isOtherAlphabetic(c);
            case IDENTIFIER_IGNORABLE -> plane.isIdentifierIgnorable(c);
            case LOWER_CASE -> plane.isLowerCase(c);
            case UPPER_CASE -> plane.isUpperCase(c);
            case JAVA_IDENTIFIER_START -> plane.isJavaIdentifierStart(c);
            case JAVA_IDENTIFIER_PART -> plane.isJavaIdentifierPart(c);
            case UNICODE_IDENTIFIER_START -> plane.isUnicodeIdentifierStart(c);
            case UNICODE_IDENTIFIER_PART -> plane.isUnicodeIdentifierPart(c);
            case EMOJI -> plane.isEmoji(c);
            case EMOJI_PRESENTATION -> plane.isEmojiPresentation(c);
            case EMOJI_MODIFIER -> plane.isEmojiModifier(c);
            case EMOJI_MODIFIER_BASE -> plane.isEmojiModifierBase(c);
            case EMOJI_COMPONENT -> plane.isEmojiComponent(c);
            case EXTENDED_PICTOGRAPHIC -> plane.isExtendedPictographic(c);
            default -> throw new IllegalArgumentException();
        };
    }
}
