// Covers inflating with little input or room at a time, matches that span the window, and damaged streams.
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

public class InflatedPieces {
    static final Random RANDOM = new Random(1951);

    public static void main(String[] args) throws DataFormatException {
        byte[] text = text(150_000);
        for (int level : new int[] {1, 6}) {
            Deflater deflater = new Deflater(level);
            deflater.setInput(text);
            deflater.finish();
            byte[] packed = new byte[text.length];
            int size = deflater.deflate(packed);
            for (int input : new int[] {1, 7, 8, 9, 13, 512, packed.length}) {
                for (int room : new int[] {1, 5, 259, 8192, text.length}) {
                    System.out.print(inflates(packed, size, input, room, text) + " ");
                }
            }
            System.out.println();
        }
        damaged();
    }

    /** Literals, runs, and repeats from as far back as the format allows. */
    static byte[] text(int size) {
        byte[] text = new byte[size];
        for (int at = 0; at < size; ) {
            int distance = 1 + RANDOM.nextInt(1 << RANDOM.nextInt(16));
            int length = RANDOM.nextInt(1 << RANDOM.nextInt(10));
            for (; distance <= at && length > 0 && at < size - 1; length--, at++) {
                text[at] = text[at - distance];
            }
            text[at++] = (byte) RANDOM.nextInt(1 << RANDOM.nextInt(9));
        }
        return text;
    }

    /** Whether the text comes back, and the bytes after the stream are left alone. */
    static boolean inflates(byte[] packed, int size, int input, int room, byte[] text) throws DataFormatException {
        Inflater inflater = new Inflater();
        byte[] output = new byte[text.length + 1];
        int given = 0;
        int done = 0;
        while (!inflater.finished()) {
            if (inflater.needsInput()) {
                inflater.setInput(packed, given, Math.min(input, packed.length - given));
                given += input;
            }
            done += inflater.inflate(output, done, Math.min(room, output.length - done));
        }
        return inflater.getBytesRead() == size && Arrays.equals(output, 0, done, text, 0, text.length);
    }

    /** Random bits in a block with the fixed codes, some of which are invalid or reach too far back. */
    static void damaged() {
        for (int round = 0; round < 300; round++) {
            byte[] stream = new byte[200];
            RANDOM.nextBytes(stream);
            stream[0] = (byte) (stream[0] & ~7 | 3);
            Inflater inflater = new Inflater(true);
            inflater.setDictionary(text(1 + round % 3 * 20_000));
            inflater.setInput(stream);
            byte[] output = new byte[20_000];
            try {
                int size = inflater.inflate(output);
                System.out.println(size + " " + inflater.finished() + " " + Arrays.hashCode(output));
            } catch (DataFormatException e) {
                System.out.println(e.getMessage() + " after " + inflater.getBytesWritten());
            }
        }
    }
}
