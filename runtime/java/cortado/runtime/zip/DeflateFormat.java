package cortado.runtime.zip;

import java.util.Arrays;

/** The alphabets of DEFLATE (RFC 1951, section 3.2). */
final class DeflateFormat {
    static final int WINDOW = 1 << 15;
    static final int MIN_MATCH = 3;
    static final int MAX_MATCH = 258;
    static final int END_OF_BLOCK = 256;
    static final int FIRST_LENGTH = 257;
    static final int LITERAL_CODES = 286;
    static final int DISTANCE_CODES = 30;
    static final int MAX_CODE_LENGTH = 15;

    static final int STORED = 0;
    static final int FIXED = 1;
    static final int DYNAMIC = 2;

    /** The order in which a block lists the lengths of the code that its other lengths are written in. */
    static final int[] LENGTH_ORDER = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};

    static final int REPEAT_LAST = 16;
    static final int FEW_ZEROS = 17;
    static final int MANY_ZEROS = 18;

    private DeflateFormat() {}

    static int lengthExtraBits(int code) {
        return code < 8 || code == 28 ? 0 : code / 4 - 1;
    }

    static int lengthBase(int code) {
        return code == 28 ? MAX_MATCH : MIN_MATCH + (code < 8 ? code : (4 + code % 4) << lengthExtraBits(code));
    }

    static int lengthCode(int length) {
        int offset = length - MIN_MATCH;
        int extra = 29 - Integer.numberOfLeadingZeros(offset);
        return length == MAX_MATCH ? 28 : offset < 8 ? offset : 4 * extra + (offset >> extra);
    }

    static int distanceExtraBits(int code) {
        return Math.max(0, code / 2 - 1);
    }

    static int distanceBase(int code) {
        return 1 + (code < 4 ? code : (2 + code % 2) << distanceExtraBits(code));
    }

    static int distanceCode(int distance) {
        int offset = distance - 1;
        int extra = 30 - Integer.numberOfLeadingZeros(offset);
        return offset < 4 ? offset : 2 * extra + (offset >> extra);
    }

    static int repeatExtraBits(int symbol) {
        return symbol < REPEAT_LAST ? 0 : symbol == REPEAT_LAST ? 2 : symbol == FEW_ZEROS ? 3 : 7;
    }

    static int repeatBase(int symbol) {
        return symbol == MANY_ZEROS ? 11 : 3;
    }

    static int[] fixedLiteralLengths() {
        int[] lengths = new int[288];
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7;
        }
        return lengths;
    }

    static int[] fixedDistanceLengths() {
        int[] lengths = new int[32];
        Arrays.fill(lengths, 5);
        return lengths;
    }

    /** The canonical code with these lengths. Each word is reversed, as it goes into the stream. */
    static int[] codeWords(int[] lengths) {
        int[] next = new int[MAX_CODE_LENGTH + 2];
        for (int length : lengths) {
            next[length + 1]++;
        }
        next[1] = 0;
        for (int length = 2; length <= MAX_CODE_LENGTH; length++) {
            next[length] = next[length - 1] + next[length] << 1;
        }
        int[] words = new int[lengths.length];
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            int length = lengths[symbol];
            words[symbol] = length == 0 ? 0 : Integer.reverse(next[length]++) >>> 32 - length;
        }
        return words;
    }
}
