//DEPS org.tukaani:xz:1.12
// A real library that works on byte arrays: LZMA2 compression and decompression.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.SingleXZInputStream;
import org.tukaani.xz.XZOutputStream;

public class Xz {
    static byte[] log(long seed) {
        String[] events = {"opened", "closed", "timed out", "was refused", "sent a request", "got a reply"};
        StringBuilder text = new StringBuilder();
        for (long state = seed; text.length() < 600_000; ) {
            state = state * 6364136223846793005L + 1442695040888963407L;
            int bits = (int) (state >>> 33);
            text.append("connection ").append(bits % 900).append(' ').append(events[bits / 900 % 6]).append('\n');
        }
        byte[] bytes = new byte[text.length()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) text.charAt(i);
        }
        return bytes;
    }

    static long work(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        LZMA2Options options = new LZMA2Options(4);
        options.setDictSize(1 << 20);
        try (XZOutputStream out = new XZOutputStream(packed, options)) {
            out.write(plain);
        }
        long total = Arrays.hashCode(packed.toByteArray());
        for (int pass = 0; pass < 4; pass++) {
            try (InputStream in = new SingleXZInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
                total += Arrays.hashCode(in.readAllBytes());
            }
        }
        return total;
    }

    public static void main(String[] args) throws IOException {
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 5; round++) {
            byte[] plain = log(round + args.length);
            long start = System.nanoTime();
            checksum = checksum * 31 + work(plain);
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
