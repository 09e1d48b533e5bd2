package cortado.runtime.values;

/** Reads a {@linkplain PacketWriter packet} from JavaScript. The loader has checked the value against its type. */
final class PacketReader {
    private final int[] words;
    private int position;

    private final Object[] objects;
    private int objectCount;
    private int taken;

    /** The text that strings are being cut from, and where the next one starts. */
    private String text = "";

    private int textPosition;

    private int refusedAt = -1;

    private PacketReader(int[] words, int objects) {
        this.words = words;
        this.objects = new Object[objects];
    }

    static PacketReader create(int[] words, int objects) {
        return new PacketReader(words, objects);
    }

    void addObject(Object object) {
        objects[objectCount++] = object;
    }

    int getInt() {
        return words[position++];
    }

    long getLong() {
        return getInt() & 0xffffffffL | (long) getInt() << 32;
    }

    double getDouble() {
        return Double.longBitsToDouble(getLong());
    }

    String getString() {
        int length = getInt();
        if (length <= 0) {
            return length < 0 ? null : "";
        }
        if (textPosition == text.length()) {
            text = (String) getObject();
            textPosition = 0;
        }
        return text.substring(textPosition, textPosition += length);
    }

    Object getObject() {
        return objects[taken++];
    }

    /** Reads a string that is about to be parsed. Only Java can tell whether it is well formed. */
    String startParsing() {
        refusedAt = position;
        return getString();
    }

    void endParsing() {
        refusedAt = -1;
    }

    int position() {
        return position;
    }

    /** Refuses the set or map at {@code start} unless its keys are distinct, which only Java can tell. */
    void requireDistinct(boolean areDistinct, int start) {
        if (!areDistinct) {
            refusedAt = start;
            throw new IllegalArgumentException("duplicate keys");
        }
    }

    /** After an exception, the position of the string or container that was refused; -1 if it had another cause. */
    int refusedAt() {
        return refusedAt;
    }
}
