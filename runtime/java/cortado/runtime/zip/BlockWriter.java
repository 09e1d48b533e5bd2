package cortado.runtime.zip;

import java.util.Arrays;

/** Collects literals and matches, and writes each block in whichever of DEFLATE's three forms is shortest. */
final class BlockWriter {
    private static final int MAX_SYMBOLS = (1 << 14) - 1;
    private static final int MAX_LENGTH_CODE_LENGTH = 7;
    private static final int[] FIXED_LITERALS = DeflateFormat.fixedLiteralLengths();
    private static final int[] FIXED_DISTANCES = DeflateFormat.fixedDistanceLengths();

    /** A literal, or a match's distance times 512 plus its length. */
    private final int[] symbols = new int[MAX_SYMBOLS];

    private int symbolCount;
    private final int[] literalCounts = new int[DeflateFormat.LITERAL_CODES];
    private final int[] distanceCounts = new int[DeflateFormat.DISTANCE_CODES];

    private byte[] pending = new byte[256];
    private int pendingStart;
    private int pendingEnd;
    private int bits;
    private int bitCount;

    void addLiteral(byte value) {
        symbols[symbolCount++] = value & 0xff;
        literalCounts[value & 0xff]++;
    }

    void addMatch(int distance, int length) {
        symbols[symbolCount++] = distance << 9 | length;
        literalCounts[DeflateFormat.FIRST_LENGTH + DeflateFormat.lengthCode(length)]++;
        distanceCounts[DeflateFormat.distanceCode(distance)]++;
    }

    boolean isFull() {
        return symbolCount == MAX_SYMBOLS;
    }

    /** Ends a block that stands for these bytes. {@code start} is negative if they are no longer all there. */
    void writeBlock(byte[] data, int start, int length, boolean isLast) {
        literalCounts[DeflateFormat.END_OF_BLOCK] = 1;
        Description own = new Description(literalCounts, distanceCounts);
        int ownSize = (own.size() + cost(own.literals, own.distances) + 10) / 8;
        int fixedSize = (cost(FIXED_LITERALS, FIXED_DISTANCES) + 10) / 8;
        if (start >= 0 && length + 4 <= Math.min(ownSize, fixedSize)) {
            writeStored(data, start, length, isLast);
        } else if (fixedSize <= ownSize) {
            write(DeflateFormat.FIXED << 1 | (isLast ? 1 : 0), 3);
            writeSymbols(FIXED_LITERALS, FIXED_DISTANCES);
        } else {
            write(DeflateFormat.DYNAMIC << 1 | (isLast ? 1 : 0), 3);
            own.writeTo(this);
            writeSymbols(own.literals, own.distances);
        }
        symbolCount = 0;
        Arrays.fill(literalCounts, 0);
        Arrays.fill(distanceCounts, 0);
    }

    void writeStored(byte[] data, int start, int length, boolean isLast) {
        write(isLast ? 1 : 0, 3);
        align();
        write(length, 16);
        write(~length & 0xffff, 16);
        for (int i = 0; i < length; i++) {
            write(data[start + i] & 0xff, 8);
        }
    }

    private int cost(int[] literals, int[] distances) {
        int cost = 0;
        for (int symbol = 0; symbol < literalCounts.length; symbol++) {
            int extra = DeflateFormat.lengthExtraBits(symbol - DeflateFormat.FIRST_LENGTH);
            cost += literalCounts[symbol] * (literals[symbol] + extra);
        }
        for (int code = 0; code < distanceCounts.length; code++) {
            cost += distanceCounts[code] * (distances[code] + DeflateFormat.distanceExtraBits(code));
        }
        return cost;
    }

    private void writeSymbols(int[] literals, int[] distances) {
        int[] literalWords = DeflateFormat.codeWords(literals);
        int[] distanceWords = DeflateFormat.codeWords(distances);
        for (int i = 0; i < symbolCount; i++) {
            int distance = symbols[i] >> 9;
            int value = symbols[i] & 0x1ff;
            if (distance == 0) {
                write(literalWords[value], literals[value]);
                continue;
            }
            int code = DeflateFormat.lengthCode(value);
            write(literalWords[DeflateFormat.FIRST_LENGTH + code], literals[DeflateFormat.FIRST_LENGTH + code]);
            write(value - DeflateFormat.lengthBase(code), DeflateFormat.lengthExtraBits(code));
            code = DeflateFormat.distanceCode(distance);
            write(distanceWords[code], distances[code]);
            write(distance - DeflateFormat.distanceBase(code), DeflateFormat.distanceExtraBits(code));
        }
        write(literalWords[DeflateFormat.END_OF_BLOCK], literals[DeflateFormat.END_OF_BLOCK]);
    }

    /** Writes at most 16 bits. */
    void write(int value, int count) {
        bits |= value << bitCount;
        for (bitCount += count; bitCount >= 8; bitCount -= 8, bits >>>= 8) {
            if (pendingEnd == pending.length) {
                pending = Arrays.copyOf(pending, 2 * pendingEnd);
            }
            pending[pendingEnd++] = (byte) bits;
        }
    }

    void writeBigEndian(int value, int bytes) {
        for (int shift = 8 * bytes - 8; shift >= 0; shift -= 8) {
            write(value >>> shift & 0xff, 8);
        }
    }

    void align() {
        write(0, -bitCount & 7);
    }

    boolean hasPending() {
        return pendingEnd > 0;
    }

    /** Hands over finished bytes, and gives their number. */
    int drain(byte[] target, int offset, int room) {
        int count = Math.min(room, pendingEnd - pendingStart);
        System.arraycopy(pending, pendingStart, target, offset, count);
        pendingStart += count;
        if (pendingStart == pendingEnd) {
            pendingStart = pendingEnd = 0;
        }
        return count;
    }

    /** A block's own codes, and the run-length form in which its header lists them. */
    private static final class Description {
        final int[] literals;
        final int[] distances;

        /** Each a symbol plus 32 times the value of its extra bits. */
        private final int[] runs = new int[DeflateFormat.LITERAL_CODES + DeflateFormat.DISTANCE_CODES];

        private int runCount;
        private final int[] counts = new int[DeflateFormat.LENGTH_ORDER.length];
        private final int[] lengths;
        private int listed = DeflateFormat.LENGTH_ORDER.length;

        Description(int[] literalCounts, int[] distanceCounts) {
            literals = HuffmanLengths.of(literalCounts, DeflateFormat.MAX_CODE_LENGTH);
            distances = HuffmanLengths.of(distanceCounts, DeflateFormat.MAX_CODE_LENGTH);
            addRuns(literals);
            addRuns(distances);
            lengths = HuffmanLengths.of(counts, MAX_LENGTH_CODE_LENGTH);
            while (listed > 4 && lengths[DeflateFormat.LENGTH_ORDER[listed - 1]] == 0) {
                listed--;
            }
        }

        private static int used(int[] lengths) {
            int count = lengths.length;
            while (lengths[count - 1] == 0) {
                count--;
            }
            return count;
        }

        private void addRuns(int[] code) {
            for (int start = 0, end = 0, used = used(code); start < used; start = end) {
                int length = code[start];
                while (end < used && code[end] == length) {
                    end++;
                }
                int left = end - start;
                if (length != 0) {
                    add(length, 0);
                    left--;
                }
                while (left >= 3) {
                    int count = Math.min(left, length == 0 ? 138 : 6);
                    int zeros = count <= 10 ? DeflateFormat.FEW_ZEROS : DeflateFormat.MANY_ZEROS;
                    int symbol = length == 0 ? zeros : DeflateFormat.REPEAT_LAST;
                    add(symbol, count - DeflateFormat.repeatBase(symbol));
                    left -= count;
                }
                for (; left > 0; left--) {
                    add(length, 0);
                }
            }
        }

        private void add(int symbol, int extra) {
            runs[runCount++] = extra << 5 | symbol;
            counts[symbol]++;
        }

        /** In bits. */
        int size() {
            int size = 14 + 3 * listed;
            for (int symbol = 0; symbol < counts.length; symbol++) {
                size += counts[symbol] * (lengths[symbol] + DeflateFormat.repeatExtraBits(symbol));
            }
            return size;
        }

        void writeTo(BlockWriter out) {
            out.write(used(literals) - DeflateFormat.FIRST_LENGTH, 5);
            out.write(used(distances) - 1, 5);
            out.write(listed - 4, 4);
            for (int i = 0; i < listed; i++) {
                out.write(lengths[DeflateFormat.LENGTH_ORDER[i]], 3);
            }
            int[] words = DeflateFormat.codeWords(lengths);
            for (int i = 0; i < runCount; i++) {
                int symbol = runs[i] & 31;
                out.write(words[symbol], lengths[symbol]);
                out.write(runs[i] >> 5, DeflateFormat.repeatExtraBits(symbol));
            }
        }
    }
}
