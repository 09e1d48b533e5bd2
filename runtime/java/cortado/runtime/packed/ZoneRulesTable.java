package cortado.runtime.packed;

import cortado.runtime.link.BuildTime;

/**
 * The serialised rules of all time zones, in a form that gzip shrinks to 14 kB rather than 33.
 *
 * <p>The JDK's serial form has two histories, of the standard and of the actual offset, and then the rules for the
 * future. A history is a count, that many instants, and one more offset than that. Here an instant is the days since
 * the last one and the local time of day, both of which repeat from year to year and from zone to zone.
 */
public final class ZoneRulesTable {
    private static final int HISTORIES = 2;
    private static final int DAY = 86_400;
    private static final int QUARTER_HOUR = 900;

    // In the serial form, these bytes announce a number in full.
    private static final byte FULL_INSTANT = -1;
    private static final byte FULL_OFFSET = 127;

    /** For each zone: the length of each history, the length of the rest, and the bytes of the rest. */
    private final byte[] outlines;

    private final byte[] days;
    private final byte[] times;
    private final byte[] offsets;

    /** The first byte of the serial form, which says that it holds the rules of a zone. */
    private final byte tag;

    public ZoneRulesTable(byte[][] serialized) {
        byte[][] streams = pack(serialized);
        outlines = streams[0];
        days = streams[1];
        times = streams[2];
        offsets = streams[3];
        tag = serialized[0][0];
    }

    @BuildTime("packZoneRules")
    private static native byte[][] pack(byte[][] serialized);

    /** A serial form of the zone that had this index. It has all numbers in full. */
    public byte[] get(int index) {
        VarintReader outline = new VarintReader(outlines);
        int earlier = 0;
        for (int zone = 0; zone < index; zone++) {
            earlier += (int) (outline.read() + outline.read());
            outline.skip((int) outline.read());
        }
        Unpacker unpacker = new Unpacker(this);
        unpacker.days.skip(earlier);
        unpacker.times.skip(earlier);
        unpacker.offsets.skip(earlier + HISTORIES * index);
        return unpacker.unpack(tag, outline);
    }

    private static final class Unpacker {
        final VarintReader days;
        final VarintReader times;
        final VarintReader offsets;
        private byte[] target;
        private int position;

        Unpacker(ZoneRulesTable table) {
            days = new VarintReader(table.days);
            times = new VarintReader(table.times);
            offsets = new VarintReader(table.offsets);
        }

        byte[] unpack(byte tag, VarintReader outline) {
            int standardLength = (int) outline.read();
            int actualLength = (int) outline.read();
            int restLength = (int) outline.read();
            target = new byte[1 + sizeOfHistory(standardLength) + sizeOfHistory(actualLength) + restLength];
            put(tag, 1);
            putHistory(standardLength);
            putHistory(actualLength);
            while (position < target.length) {
                put(outline.read(), 1);
            }
            return target;
        }

        private static int sizeOfHistory(int length) {
            return Integer.BYTES + length * (1 + Long.BYTES) + (length + 1) * (1 + Integer.BYTES);
        }

        private void putHistory(int length) {
            long[] history = new long[length + 1];
            for (int i = 0; i <= length; i++) {
                history[i] = readSeconds(offsets);
            }
            put(length, Integer.BYTES);
            long day = 0;
            for (int i = 0; i < length; i++) {
                day += days.readSigned();
                put(FULL_INSTANT, 1);
                put(day * DAY + readSeconds(times) - history[i], Long.BYTES);
            }
            for (long offset : history) {
                put(FULL_OFFSET, 1);
                put(offset, Integer.BYTES);
            }
        }

        private void put(long number, int size) {
            for (int i = size - 1; i >= 0; i--) {
                target[position++] = (byte) (number >> i * Byte.SIZE);
            }
        }

        /** An even number counts quarter hours, and an odd one seconds. */
        private static long readSeconds(VarintReader stream) {
            long number = stream.readSigned();
            return (number & 1) == 0 ? (number >> 1) * QUARTER_HOUR : number >> 1;
        }
    }
}
