package cortado.runtime.packed;

import cortado.runtime.Stage;
import java.util.Arrays;

/**
 * A large set of names, of which only the hash codes are kept. No compressor can shrink those, so the differences
 * between the sorted codes are stored in a Rice code: a quotient in unary, and then the bits of the remainder.
 */
public final class HashedNames {
    private final int size;
    private final int remainderBits;
    private final long[] bits;

    /** Read only at build time, and so no part of the module. */
    private final int[] original;

    /** Null until the first lookup at run time. */
    private int[] decoded;

    public HashedNames(int[] sortedHashes) {
        original = sortedHashes;
        size = sortedHashes.length;
        remainderBits = Integer.numberOfLeadingZeros(size | 1);
        // The quotients add up to less than twice the size, and each ends in a one.
        bits = new long[(size * (remainderBits + 3) + 2) / Long.SIZE + 1];
        int position = 0;
        long last = Integer.MIN_VALUE;
        for (int hash : sortedHashes) {
            long difference = hash - last;
            last = hash;
            position += (int) (difference >> remainderBits);
            long code = (difference & (1L << remainderBits) - 1) << 1 | 1;
            bits[position / Long.SIZE] |= code << position;
            if (position % Long.SIZE + remainderBits >= Long.SIZE) {
                bits[position / Long.SIZE + 1] = code >>> -position;
            }
            position += remainderBits + 1;
        }
    }

    /** True also for a name that has the hash code of a member. */
    public boolean includes(String name) {
        if (!Stage.isBuildTime() && decoded == null) {
            decoded = decode();
        }
        return Arrays.binarySearch(Stage.isBuildTime() ? original : decoded, name.hashCode()) >= 0;
    }

    private int[] decode() {
        int[] hashes = new int[size];
        int position = 0;
        int hash = Integer.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            while ((from(position++) & 1) == 0) {
                hash += 1 << remainderBits;
            }
            hash += (int) (from(position) & (1L << remainderBits) - 1);
            position += remainderBits;
            hashes[i] = hash;
        }
        return hashes;
    }

    /** The 64 bits from this position on. */
    private long from(int position) {
        int word = position / Long.SIZE;
        long higher = word + 1 < bits.length ? bits[word + 1] << 1 << ~position : 0;
        return bits[word] >>> position | higher;
    }
}
