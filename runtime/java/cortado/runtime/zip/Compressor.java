package cortado.runtime.zip;

import cortado.runtime.Elements;
import cortado.runtime.intrinsics.Mismatches;
import java.util.Arrays;
import java.util.zip.Deflater;

/**
 * Encodes a zlib or bare DEFLATE stream. It finds matches in hash chains, greedily up to level 3 and with one byte of
 * look-ahead above that (RFC 1951, section 4), and searches as hard at each level as zlib does.
 */
final class Compressor {
    static final int FINISH = 4;

    private static final int WINDOW = DeflateFormat.WINDOW;
    private static final int NO_MATCH = DeflateFormat.MIN_MATCH - 1;
    private static final int LOOK_AHEAD = DeflateFormat.MAX_MATCH + DeflateFormat.MIN_MATCH + 1;
    private static final int MAX_DISTANCE = WINDOW - LOOK_AHEAD;

    /** Beyond this, a shortest match takes more bits than its literals. */
    private static final int FAR = 4096;

    // By level: the lengths of match that shorten the next search, skip it, and end one; and the most steps of one.
    private static final int[] GOOD = {0, 4, 4, 4, 4, 8, 8, 8, 32, 32};
    private static final int[] LAZY = {0, 4, 5, 6, 4, 16, 16, 32, 128, 258};
    private static final int[] NICE = {0, 8, 16, 32, 16, 32, 128, 128, 258, 258};
    private static final int[] STEPS = {0, 4, 8, 32, 16, 32, 128, 256, 1024, 4096};

    private final boolean isBare;
    private int level;
    private int strategy;
    private final BlockWriter out = new BlockWriter();
    private final byte[] window = new byte[2 * WINDOW];

    /** The latest position with each hash, and the one before each position. Zero ends a chain. */
    private final char[] heads = new char[WINDOW];

    private final char[] links = new char[WINDOW];

    private int blockStart;
    private int position;
    private int end;

    /** The positions before this one have been entered in the chains, or passed over. */
    private int hashed;

    /** Whether the byte before the position is still to be written, as a literal or as the start of this match. */
    private boolean isHolding;

    private int matchLength = NO_MATCH;
    private int matchStart;

    private boolean hasDictionary;
    private boolean isStarted;
    private boolean isFinished;

    /** The strongest flush since the last input. */
    private int flushed;

    int checksum = 1;
    int read;
    int written;

    Compressor(int level, int strategy, boolean isBare) {
        if (level < Deflater.DEFAULT_COMPRESSION || level > Deflater.BEST_COMPRESSION) {
            throw new IllegalArgumentException();
        }
        this.isBare = isBare;
        configure(level, strategy);
    }

    Compressor fresh() {
        return new Compressor(level, strategy, isBare);
    }

    void configure(int newLevel, int newStrategy) {
        compress(true);
        if (position > blockStart) {
            endBlock(false);
        }
        level = newLevel == Deflater.DEFAULT_COMPRESSION ? 6 : newLevel;
        strategy = newStrategy;
    }

    boolean isDone() {
        return isFinished && !out.hasPending();
    }

    void setDictionary(byte[] bytes, int offset, int length) {
        if (position < end || isStarted && !isBare) {
            throw new IllegalArgumentException();
        }
        checksum = isBare ? checksum : Adler32Sum.update(checksum, bytes, offset, length);
        for (int done = Math.max(0, length - WINDOW); done < length; ) {
            done += fill(bytes, offset + done, length - done);
            blockStart = position = end;
            hashUpTo(position);
        }
        hasDictionary |= length > 0;
    }

    /** Takes more input only while all output has found room. */
    void run(byte[] source, int from, int available, byte[] target, int to, int room, int flush) {
        if (!isStarted) {
            start();
        }
        read = 0;
        written = out.drain(target, to, room);
        while (!out.hasPending() && !isFinished && (read < available || flush > flushed)) {
            if (read < available) {
                int count = fill(source, from + read, available - read);
                checksum = isBare ? checksum : Adler32Sum.update(checksum, source, from + read, count);
                read += count;
                flushed = Deflater.NO_FLUSH;
                compress(false);
            } else {
                flush(flush);
            }
            written += out.drain(target, to + written, room - written);
        }
    }

    private void start() {
        isStarted = true;
        if (!isBare) {
            int effort = level < 2 || strategy == Deflater.HUFFMAN_ONLY ? 0 : level < 6 ? 1 : level == 6 ? 2 : 3;
            int header = 0x7800 | effort << 6 | (hasDictionary ? 0x20 : 0);
            out.writeBigEndian(header + 31 - header % 31, 2);
            out.writeBigEndian(checksum, hasDictionary ? 4 : 0);
            checksum = 1;
        }
    }

    private void flush(int kind) {
        compress(true);
        flushed = kind;
        isFinished = kind == FINISH;
        if (isFinished || position > blockStart) {
            endBlock(isFinished);
        }
        if (isFinished) {
            out.align();
            out.writeBigEndian(checksum, isBare ? 0 : 4);
        } else {
            out.writeStored(window, 0, 0, false);
        }
        if (kind == Deflater.FULL_FLUSH) {
            Arrays.fill(heads, (char) 0);
            blockStart = position = end = hashed = 0;
        }
    }

    /** Copies as much as fits into the window, and gives how much that is. */
    private int fill(byte[] source, int from, int available) {
        if (position >= WINDOW + MAX_DISTANCE) {
            System.arraycopy(window, WINDOW, window, 0, end - WINDOW);
            blockStart -= WINDOW;
            position -= WINDOW;
            end -= WINDOW;
            matchStart -= WINDOW;
            hashed = Math.max(0, hashed - WINDOW);
            for (int i = 0; i < WINDOW; i++) {
                heads[i] = (char) Math.max(0, heads[i] - WINDOW);
                links[i] = (char) Math.max(0, links[i] - WINDOW);
            }
        }
        int count = Math.min(available, window.length - end);
        System.arraycopy(source, from, window, end, count);
        end += count;
        return count;
    }

    /** Encodes what is in the window, to its end or for as long as a longest match would fit. */
    private void compress(boolean toEnd) {
        while (end - position >= (toEnd ? 1 : LOOK_AHEAD)) {
            if (level == 0) {
                hashed = ++position;
            } else if (level <= 3 || strategy == Deflater.HUFFMAN_ONLY) {
                stepGreedily();
            } else {
                stepLazily();
            }
            if (out.isFull() || level == 0 && position - blockStart == MAX_DISTANCE) {
                endBlock(false);
            }
        }
        if (toEnd && isHolding) {
            out.addLiteral(window[position - 1]);
            isHolding = false;
        }
    }

    private void stepGreedily() {
        int length = strategy == Deflater.HUFFMAN_ONLY ? NO_MATCH : search(NO_MATCH);
        if (length <= NO_MATCH) {
            out.addLiteral(window[position++]);
            return;
        }
        out.addMatch(position - matchStart, length);
        position += length;
        hashed = length > LAZY[level] ? position : hashed;
    }

    private void stepLazily() {
        int heldLength = matchLength;
        int heldStart = matchStart;
        matchLength = heldLength < LAZY[level] ? search(heldLength) : NO_MATCH;
        boolean isFar = matchLength == DeflateFormat.MIN_MATCH && position - matchStart > FAR;
        if (isFar || matchLength <= 5 && strategy == Deflater.FILTERED) {
            matchLength = NO_MATCH;
        }
        if (heldLength > NO_MATCH && matchLength <= heldLength) {
            out.addMatch(position - 1 - heldStart, heldLength);
            position += heldLength - 1;
            matchLength = NO_MATCH;
            isHolding = false;
            return;
        }
        if (isHolding) {
            out.addLiteral(window[position - 1]);
        }
        isHolding = true;
        position++;
    }

    /** The length of the longest match at the position. If it is more than {@code best}, also sets its start. */
    private int search(int best) {
        hashUpTo(position + 1);
        int most = Math.min(DeflateFormat.MAX_MATCH, end - position);
        int candidate = links[position & WINDOW - 1];
        if (best >= most || candidate == 0 || position - candidate > MAX_DISTANCE) {
            return NO_MATCH;
        }
        int enough = Math.min(NICE[level], most);
        int steps = best >= GOOD[level] ? STEPS[level] / 4 : STEPS[level];
        // Candidates come before the position, and no match is longer than what the window has from there on.
        int here = position;
        int oldest = Math.max(0, here - MAX_DISTANCE);
        do {
            if (Elements.get(window, candidate + best) == Elements.get(window, here + best)
                    && Elements.get(window, candidate + best - 1) == Elements.get(window, here + best - 1)) {
                int length = Mismatches.commonLength(window, candidate, window, here, most);
                if (length > best) {
                    best = length;
                    matchStart = candidate;
                    if (length >= enough) {
                        break;
                    }
                }
            }
            candidate = Elements.get(links, candidate & WINDOW - 1);
        } while (candidate > oldest && --steps > 0);
        return best;
    }

    private void hashUpTo(int limit) {
        for (; hashed < limit && hashed + DeflateFormat.MIN_MATCH <= end; hashed++) {
            int hash =
                    (window[hashed] << 10 ^ (window[hashed + 1] & 0xff) << 5 ^ window[hashed + 2] & 0xff) & WINDOW - 1;
            links[hashed & WINDOW - 1] = heads[hash];
            heads[hash] = (char) hashed;
        }
    }

    private void endBlock(boolean isLast) {
        int blockEnd = isHolding ? position - 1 : position;
        if (level == 0) {
            out.writeStored(window, blockStart, blockEnd - blockStart, isLast);
        } else {
            out.writeBlock(window, blockStart, blockEnd - blockStart, isLast);
        }
        blockStart = blockEnd;
    }
}
