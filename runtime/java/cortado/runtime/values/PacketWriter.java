package cortado.runtime.values;

import cortado.runtime.Elements;

/**
 * Flattens a value into a packet, which crosses to JavaScript in a few calls however many parts the value has.
 *
 * <p>A packet is an array of words and a queue of objects. The objects are the parts that cross by themselves, such as
 * handles, and the texts into which short strings are joined. The loader's {@code packets.mjs} is the other end.
 */
final class PacketWriter {
    /** The loader has the same limit, and so reports the error when it gets to the same place. */
    private static final int MAX_DEPTH = 1000;

    /** A shared part is written once for each path to it, so a small graph can unfold into more than memory holds. */
    private static final int MAX_COMPOUNDS = 10_000_000;

    /** In JavaScript a substring keeps its whole text alive. */
    private static final int MAX_TEXT = 8192;

    private int[] words = new int[8];
    private int wordCount;

    private Object[] objects = new Object[2];
    private int objectCount;
    private int taken;

    /** The text that strings are being added to, if any, and the place in the queue that is kept for it. */
    private StringBuilder text;

    private int textPlace;

    private int depth;
    private boolean isTooDeep;
    private int compounds;

    static PacketWriter create() {
        return new PacketWriter();
    }

    void putInt(int value) {
        if (wordCount == words.length) {
            words = resized(2 * wordCount);
        }
        words[wordCount++] = value;
    }

    void putLong(long value) {
        putInt((int) value);
        putInt((int) (value >> 32));
    }

    void putDouble(double value) {
        putLong(Double.doubleToRawLongBits(value));
    }

    void putConstant(Enum<?> constant) {
        putInt(constant == null ? -1 : constant.ordinal());
    }

    void putString(String value) {
        int length = value == null ? -1 : value.length();
        putInt(length);
        if (length <= 0) {
            return;
        }
        if (text != null && length > MAX_TEXT - text.length()) {
            closeText();
        }
        if (length > MAX_TEXT) {
            putObject(value);
            return;
        }
        if (text == null) {
            text = new StringBuilder();
            textPlace = objectCount;
            putObject(null);
        }
        text.append(value);
    }

    void putObject(Object object) {
        if (objectCount == objects.length) {
            Object[] more = new Object[2 * objectCount];
            Elements.copy(more, 0, objects, 0, objectCount);
            objects = more;
        }
        objects[objectCount++] = object;
    }

    /** Writes whether there is a value, and returns that. */
    boolean putPresence(Object value) {
        putInt(value == null ? 0 : 1);
        return value != null;
    }

    /** Starts a value that has parts. If it returns true, the parts and {@link #leave} must follow. */
    boolean enter(Object value) {
        if (!putPresence(value) || ++compounds > MAX_COMPOUNDS) {
            return false;
        }
        isTooDeep |= ++depth > MAX_DEPTH;
        return !isTooDeep;
    }

    void leave() {
        depth--;
    }

    /** Ends the packet, and gives its words, or none if the value was too large. */
    int[] finish() {
        if (text != null) {
            closeText();
        }
        return compounds > MAX_COMPOUNDS ? new int[0] : resized(wordCount);
    }

    Object takeObject() {
        return objects[taken++];
    }

    private void closeText() {
        objects[textPlace] = text.toString();
        text = null;
    }

    private int[] resized(int length) {
        int[] copy = new int[length];
        Elements.copy(copy, 0, words, 0, wordCount);
        return copy;
    }
}
