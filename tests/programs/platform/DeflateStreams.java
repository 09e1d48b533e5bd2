// Covers the bytes that Deflater writes, flushing, ZIP streams, and damaged input.
import java.io.*;
import java.util.*;
import java.util.zip.*;

public class DeflateStreams {
    static byte[] sample(Random random, int size, int alphabet) {
        byte[] data = new byte[size];
        for (int i = 0; i < size; ) {
            int distance = 1 + random.nextInt(40_000);
            for (int run = 1 + random.nextInt(random.nextInt(9) == 0 ? 400 : 6); run > 0 && i < size; run--, i++) {
                data[i] = distance <= i ? data[i - distance] : (byte) (random.nextInt(alphabet) * random.nextDouble());
            }
        }
        return data;
    }

    static byte[] pack(byte[] data, int level, int flushEvery) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed, new Deflater(level), true)) {
            for (int done = 0; done < data.length; done += flushEvery) {
                if (done > 0) {
                    out.flush();
                }
                out.write(data, done, Math.min(flushEvery, data.length - done));
            }
        }
        return packed.toByteArray();
    }

    static byte[] unpack(byte[] packed) throws IOException {
        return new InflaterInputStream(new ByteArrayInputStream(packed), new Inflater(), 7).readAllBytes();
    }

    public static void main(String[] args) throws IOException {
        Random random = new Random(1);
        for (int size : new int[] {0, 1, 300, 200_000}) {
            for (int alphabet : new int[] {3, 4000}) {
                byte[] data = sample(random, size, alphabet);
                for (int level = 0; level <= 9; level++) {
                    byte[] packed = pack(data, level, Integer.MAX_VALUE);
                    boolean survives = Arrays.equals(data, unpack(packed))
                            && Arrays.equals(data, unpack(pack(data, level, 9001)));
                    System.out.print(survives + " " + (level == 0 ? 0 : Arrays.hashCode(packed)) + " ");
                }
                System.out.println();
            }
        }

        byte[] intact = pack(sample(random, 3000, 40), 6, 1000);
        for (int i = 0; i < 60; i++) {
            byte[] damaged = intact.clone();
            damaged[random.nextInt(2 + 3 * i)] ^= (byte) (1 << random.nextInt(8));
            try {
                System.out.println(unpack(damaged).length);
            } catch (IOException e) {
                System.out.println(e);
            }
        }

        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (String name : List.of("a.txt", "dir/é.bin")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.repeat(500).getBytes());
            }
        }
        ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive.toByteArray()));
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            System.out.println(entry + " " + zip.readAllBytes().length + " " + entry.getCompressedSize());
        }
    }
}
