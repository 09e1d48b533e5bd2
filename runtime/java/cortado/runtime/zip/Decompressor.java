package cortado.runtime.zip;

import cortado.runtime.Elements;
import cortado.runtime.Target;
import cortado.runtime.intrinsics.Bytes;
import java.util.Arrays;

/**
 * Decodes a zlib or bare DEFLATE stream (RFC 1950 and 1951), stopping wherever input or room runs out. It takes a byte
 * only when it needs one, so what follows the stream is left to the caller. Its messages are zlib's.
 */
final class Decompressor {
    private static final int INVALID = 0x7ff;
    private static final int[] FIXED_LITERALS = table(DeflateFormat.fixedLiteralLengths());
    private static final int[] FIXED_DISTANCES = table(DeflateFormat.fixedDistanceLengths());

    /** For each code, its least value times 16 plus the number of its extra bits. */
    private static final int[] LENGTH_RANGES = lengthRanges();

    /** The same, with one more range that stands for the invalid codes and is too far back for any stream. */
    private static final int[] DISTANCE_RANGES = distanceRanges();

    private enum State {
        HEADER, DICTIONARY_ID, DICTIONARY, BLOCK, STORED_LENGTH, STORED, COUNTS, LENGTH_CODE, LENGTHS,
        SYMBOL, DISTANCE, COPY, TRAILER, DONE,
    }

    private final boolean isBare;
    private final byte[] window = new byte[DeflateFormat.WINDOW];
    private long total;
    private State state;
    private String failure;
    private boolean isLastBlock;
    private long bits;
    private int bitCount;

    /** For each pattern of next bits, the symbol times 16 plus the length of its code. */
    private int[] literals;

    private int[] distances;
    private int[] lengths;
    private int literalCount;
    private int distanceCount;

    /** What is left of a match or stored block; or how many lengths are listed, and how many have been read. */
    private int remaining;

    private int done;
    private int distance;

    int checksum;
    private byte[] input;
    int inputPosition;
    private int inputEnd;
    private byte[] output;
    int outputPosition;
    private int outputEnd;
    private int summedUpTo;

    Decompressor(boolean isBare) {
        this.isBare = isBare;
        reset();
    }

    void reset() {
        state = isBare ? State.BLOCK : State.HEADER;
        failure = null;
        checksum = 1;
        total = bits = bitCount = 0;
    }

    boolean isDone() {
        return state == State.DONE;
    }

    boolean needsDictionary() {
        return state == State.DICTIONARY;
    }

    void setDictionary(byte[] bytes, int offset, int length) {
        if (!isBare) {
            if (!needsDictionary() || Adler32Sum.update(1, bytes, offset, length) != checksum) {
                throw new IllegalArgumentException();
            }
            checksum = 1;
            state = State.BLOCK;
        }
        for (int i = 0; i < length; i++) {
            window[(int) total++ & DeflateFormat.WINDOW - 1] = bytes[offset + i];
        }
    }

    /** Gives what is wrong with the stream, or null. */
    String run(byte[] source, int from, int available, byte[] target, int to, int room) {
        input = source;
        inputPosition = from;
        inputEnd = from + available;
        output = target;
        summedUpTo = outputPosition = to;
        outputEnd = to + room;
        boolean advances = true;
        while (advances && failure == null) {
            advances = step();
        }
        sumOutput();
        input = output = null;
        return failure;
    }

    private boolean step() {
        return switch (state) {
            case HEADER -> has(16) && readHeader();
            case DICTIONARY_ID -> has(32) && readDictionaryId();
            case BLOCK -> has(3) && startBlock();
            case STORED_LENGTH -> has(32) && readStoredLength();
            case STORED -> copyStored();
            case COUNTS -> has(14) && readCounts();
            case LENGTH_CODE -> readLengthCode();
            case LENGTHS -> readLengths();
            case SYMBOL -> readSymbols();
            case DISTANCE -> readDistance();
            case COPY -> copyMatch();
            case TRAILER -> has(32) && readTrailer();
            case DICTIONARY, DONE -> false;
        };
    }

    private boolean readHeader() {
        int header = take(8) << 8 | take(8);
        if (header % 31 != 0) {
            return fail("incorrect header check");
        }
        if ((header >> 8 & 0xf) != 8) {
            return fail("unknown compression method");
        }
        if (header >> 12 > 7) {
            return fail("invalid window size");
        }
        return go((header & 0x20) != 0 ? State.DICTIONARY_ID : State.BLOCK);
    }

    private boolean readDictionaryId() {
        checksum = Integer.reverseBytes(take(32));
        return go(State.DICTIONARY);
    }

    private boolean startBlock() {
        isLastBlock = take(1) != 0;
        int kind = take(2);
        if (kind == DeflateFormat.STORED) {
            take(bitCount % 8);
            return go(State.STORED_LENGTH);
        }
        if (kind > DeflateFormat.DYNAMIC) {
            return fail("invalid block type");
        }
        literals = FIXED_LITERALS;
        distances = FIXED_DISTANCES;
        return go(kind == DeflateFormat.FIXED ? State.SYMBOL : State.COUNTS);
    }

    private boolean endBlock() {
        take(isLastBlock ? bitCount % 8 : 0);
        return go(!isLastBlock ? State.BLOCK : isBare ? State.DONE : State.TRAILER);
    }

    private boolean readStoredLength() {
        remaining = take(16);
        return (remaining ^ take(16)) == 0xffff ? go(State.STORED) : fail("invalid stored block lengths");
    }

    private boolean copyStored() {
        for (; remaining > 0 && inputPosition < inputEnd && outputPosition < outputEnd; remaining--) {
            put(input[inputPosition++]);
        }
        return remaining == 0 && endBlock();
    }

    private boolean readCounts() {
        literalCount = DeflateFormat.FIRST_LENGTH + take(5);
        distanceCount = 1 + take(5);
        remaining = 4 + take(4);
        lengths = new int[DeflateFormat.LENGTH_ORDER.length];
        done = 0;
        boolean fits = literalCount <= DeflateFormat.LITERAL_CODES && distanceCount <= DeflateFormat.DISTANCE_CODES;
        return fits ? go(State.LENGTH_CODE) : fail("too many length or distance symbols");
    }

    private boolean readLengthCode() {
        while (done < remaining && has(3)) {
            lengths[DeflateFormat.LENGTH_ORDER[done++]] = take(3);
        }
        if (done < remaining) {
            return false;
        }
        literals = table(lengths);
        lengths = new int[literalCount + distanceCount];
        done = 0;
        return literals == null ? fail("invalid code lengths set") : go(State.LENGTHS);
    }

    private boolean readLengths() {
        while (done < lengths.length) {
            int entry = peek(literals);
            int symbol = entry >> 4;
            if (symbol == INVALID) {
                return fail("invalid code lengths set");
            }
            if (entry < 0 || !has((entry & 0xf) + DeflateFormat.repeatExtraBits(symbol))) {
                return false;
            }
            take(entry & 0xf);
            if (symbol < DeflateFormat.REPEAT_LAST) {
                lengths[done++] = symbol;
                continue;
            }
            int count = DeflateFormat.repeatBase(symbol) + take(DeflateFormat.repeatExtraBits(symbol));
            if (done + count > lengths.length || symbol == DeflateFormat.REPEAT_LAST && done == 0) {
                return fail("invalid bit length repeat");
            }
            Arrays.fill(lengths, done, done + count, symbol == DeflateFormat.REPEAT_LAST ? lengths[done - 1] : 0);
            done += count;
        }
        return buildTables();
    }

    private boolean buildTables() {
        if (lengths[DeflateFormat.END_OF_BLOCK] == 0) {
            return fail("invalid code -- missing end-of-block");
        }
        literals = table(Arrays.copyOf(lengths, literalCount));
        distances = table(Arrays.copyOfRange(lengths, literalCount, lengths.length));
        if (literals == null) {
            return fail("invalid literal/lengths set");
        }
        return distances == null ? fail("invalid distances set") : go(State.SYMBOL);
    }

    private boolean readSymbols() {
        if (Target.favorsSpeed() && inputEnd - inputPosition >= Long.BYTES) {
            readAhead();
            if (state != State.SYMBOL) {
                return true;
            }
        }
        int entry = peek(literals);
        while (entry >= 0 && entry >> 4 < DeflateFormat.END_OF_BLOCK && outputPosition < outputEnd) {
            take(entry & 0xf);
            put((byte) (entry >> 4));
            entry = peek(literals);
        }
        int symbol = entry >> 4;
        if (symbol < DeflateFormat.END_OF_BLOCK) {
            return false;
        }
        if (symbol == DeflateFormat.END_OF_BLOCK) {
            take(entry & 0xf);
            return endBlock();
        }
        if (symbol >= DeflateFormat.LITERAL_CODES) {
            return fail("invalid literal/length code");
        }
        int code = symbol - DeflateFormat.FIRST_LENGTH;
        if (!has((entry & 0xf) + DeflateFormat.lengthExtraBits(code))) {
            return false;
        }
        take(entry & 0xf);
        remaining = DeflateFormat.lengthBase(code) + take(DeflateFormat.lengthExtraBits(code));
        return go(State.DISTANCE);
    }

    /**
     * The fast path of {@link #readSymbols}: decodes into the window with its state in locals, and then copies that to
     * the output. It leaves to the other steps whatever is not a literal or a valid match that fits.
     */
    private void readAhead() {
        byte[] source = input;
        byte[] ring = window;
        int[] literalTable = literals;
        int[] distanceTable = distances;
        long buffer = bits;
        int buffered = bitCount;
        int from = inputPosition;
        int lastFrom = inputEnd - Long.BYTES;
        int start = (int) total & DeflateFormat.WINDOW - 1;
        int end = start + Math.min(outputEnd - outputPosition, DeflateFormat.WINDOW - start);
        int oldest = total < DeflateFormat.WINDOW ? 0 : -DeflateFormat.WINDOW;
        int to = start;
        Elements.checkRange(source.length, from, inputEnd - from);
        while (from <= lastFrom && to < end) {
            if (buffered < Integer.SIZE) {
                buffer |= Integer.toUnsignedLong(Bytes.getInt(source, from)) << buffered;
                buffered += Integer.SIZE;
                from += Integer.BYTES;
            }
            int entry = Elements.get(literalTable, (int) buffer & literalTable.length - 1);
            int symbol = entry >> 4;
            if (symbol == DeflateFormat.END_OF_BLOCK || symbol >= DeflateFormat.LITERAL_CODES) {
                break;
            }
            buffer >>>= entry & 0xf;
            buffered -= entry & 0xf;
            if (symbol < DeflateFormat.END_OF_BLOCK) {
                Elements.set(ring, to++, (byte) symbol);
                continue;
            }

            int range = Elements.get(LENGTH_RANGES, symbol - DeflateFormat.FIRST_LENGTH);
            int length = valueIn(range, buffer);
            buffer >>>= range & 0xf;
            buffered -= range & 0xf;
            if (buffered < Integer.SIZE) {
                buffer |= Integer.toUnsignedLong(Bytes.getInt(source, from)) << buffered;
                buffered += Integer.SIZE;
                from += Integer.BYTES;
            }
            entry = Elements.get(distanceTable, (int) buffer & distanceTable.length - 1);
            range = Elements.get(DISTANCE_RANGES, Math.min(entry >> 4, DeflateFormat.DISTANCE_CODES));
            int match = to - valueIn(range, buffer >>> (entry & 0xf));
            if (match < oldest || length > end - to) {
                remaining = length;
                state = State.DISTANCE;
                break;
            }
            buffer >>>= (entry & 0xf) + (range & 0xf);
            buffered -= (entry & 0xf) + (range & 0xf);
            for (int matchEnd = to + length; to < matchEnd; to++, match++) {
                Elements.set(ring, to, Elements.get(ring, match & DeflateFormat.WINDOW - 1));
            }
        }

        int unneeded = Math.min(buffered / Byte.SIZE, from - inputPosition);
        inputPosition = from - unneeded;
        bitCount = buffered - Byte.SIZE * unneeded;
        bits = buffer & (1L << bitCount) - 1;
        System.arraycopy(ring, start, output, outputPosition, to - start);
        outputPosition += to - start;
        total += to - start;
    }

    private static int valueIn(int range, long extraBits) {
        return (range >> 4) + ((int) extraBits & (1 << (range & 0xf)) - 1);
    }

    private boolean readDistance() {
        int entry = peek(distances);
        int code = entry >> 4;
        if (code >= DeflateFormat.DISTANCE_CODES) {
            return fail("invalid distance code");
        }
        if (entry < 0 || !has((entry & 0xf) + DeflateFormat.distanceExtraBits(code))) {
            return false;
        }
        take(entry & 0xf);
        distance = DeflateFormat.distanceBase(code) + take(DeflateFormat.distanceExtraBits(code));
        return distance > total ? fail("invalid distance too far back") : go(State.COPY);
    }

    private boolean copyMatch() {
        for (; remaining > 0 && outputPosition < outputEnd; remaining--) {
            put(window[(int) total - distance & DeflateFormat.WINDOW - 1]);
        }
        return remaining == 0 && go(State.SYMBOL);
    }

    private boolean readTrailer() {
        sumOutput();
        return Integer.reverseBytes(take(32)) == checksum ? go(State.DONE) : fail("incorrect data check");
    }

    private void sumOutput() {
        if (!isBare) {
            checksum = Adler32Sum.update(checksum, output, summedUpTo, outputPosition - summedUpTo);
        }
        summedUpTo = outputPosition;
    }

    private boolean go(State next) {
        state = next;
        return true;
    }

    private boolean fail(String message) {
        failure = message;
        return false;
    }

    private void put(byte value) {
        output[outputPosition++] = value;
        window[(int) total++ & DeflateFormat.WINDOW - 1] = value;
    }

    private boolean has(int count) {
        for (; bitCount < count && inputPosition < inputEnd; bitCount += 8) {
            bits |= (input[inputPosition++] & 0xffL) << bitCount;
        }
        return bitCount >= count;
    }

    private int take(int count) {
        int value = (int) (bits & (1L << count) - 1);
        bits >>>= count;
        bitCount -= count;
        return value;
    }

    /** The entry of the next symbol, or -1 if the input ends within its code. */
    private int peek(int[] table) {
        int entry = table[(int) bits & table.length - 1];
        while ((entry & 0xf) > bitCount) {
            if (!has(bitCount + 1)) {
                return -1;
            }
            entry = table[(int) bits & table.length - 1];
        }
        return entry;
    }

    private static int[] lengthRanges() {
        int[] ranges = new int[DeflateFormat.LITERAL_CODES - DeflateFormat.FIRST_LENGTH];
        for (int code = 0; code < ranges.length; code++) {
            ranges[code] = DeflateFormat.lengthBase(code) << 4 | DeflateFormat.lengthExtraBits(code);
        }
        return ranges;
    }

    private static int[] distanceRanges() {
        int[] ranges = new int[DeflateFormat.DISTANCE_CODES + 1];
        for (int code = 0; code < DeflateFormat.DISTANCE_CODES; code++) {
            ranges[code] = DeflateFormat.distanceBase(code) << 4 | DeflateFormat.distanceExtraBits(code);
        }
        ranges[DeflateFormat.DISTANCE_CODES] = 2 * DeflateFormat.WINDOW + 1 << 4;
        return ranges;
    }

    /** Null unless the lengths make a complete code, or one of at most a single one-bit word. */
    private static int[] table(int[] lengths) {
        int longest = 1;
        int space = 1 << DeflateFormat.MAX_CODE_LENGTH;
        for (int length : lengths) {
            longest = Math.max(longest, length);
            space -= length == 0 ? 0 : 1 << DeflateFormat.MAX_CODE_LENGTH - length;
        }
        if (space < 0 || space > 0 && longest > 1) {
            return null;
        }
        int[] table = new int[1 << longest];
        Arrays.fill(table, INVALID << 4 | 1);
        int[] words = DeflateFormat.codeWords(lengths);
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            for (int index = words[symbol]; lengths[symbol] > 0
                    && index < table.length; index += 1 << lengths[symbol]) {
                table[index] = symbol << 4 | lengths[symbol];
            }
        }
        return table;
    }
}
