// Covers CRC-32 and Adler-32 over single bytes, slices, long runs, heap buffers and checked streams.
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;

public class Checksums {
    public static void main(String[] args) throws IOException {
        exercise("CRC32", new CRC32());
        exercise("Adler32", new Adler32());
    }

    static void exercise(String name, Checksum sum) throws IOException {
        System.out.println(name);
        report("nothing", sum);
        sum.update("123456789".getBytes(StandardCharsets.US_ASCII));
        report("digits", sum);
        for (int value = -300; value < 600; value++) {
            sum.update(value);
        }
        report("single values", sum);

        byte[] noise = new byte[70_000];
        new Random(1950).nextBytes(noise);
        for (int length = 0; length < 300; length++) {
            sum.update(noise, 7 * length, length);
            sum.update(length);
        }
        report("slices", sum);

        // The largest bytes make Adler's sums grow fastest.
        byte[] ones = new byte[200_000];
        Arrays.fill(ones, (byte) 0xff);
        sum.update(ones);
        report("long run", sum);

        sum.update(ByteBuffer.wrap(noise, 11, 5000).slice());
        sum.update(ByteBuffer.wrap(noise).asReadOnlyBuffer());
        report("buffers", sum);
        try (CheckedInputStream in = new CheckedInputStream(new ByteArrayInputStream(noise), sum)) {
            System.out.println("  read " + in.read() + " " + in.skip(1000) + " " + in.readAllBytes().length);
        }
        report("stream", sum);

        try {
            sum.update(noise, noise.length - 1, 2);
        } catch (ArrayIndexOutOfBoundsException e) {
            report("refused slice", sum);
        }
    }

    static void report(String label, Checksum sum) {
        System.out.println("  " + label + ": " + Long.toHexString(sum.getValue()));
        sum.reset();
    }
}
