// Takes large and many lists from its host while objects are alive, on two threads.
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

public class TakesLists {
    public static void main(String[] args) throws Exception {
        int[] survivor = new int[10_000];
        Arrays.fill(survivor, 7);
        int characters = 0;
        for (int i = 0; i < 10; i++) {
            characters += System.getenv("LARGE" + i).replace("x", "").length();
        }
        System.out.println(characters + " " + Arrays.stream(survivor).sum());

        int rounds = Integer.parseInt(args[0]);
        Thread other = new Thread(() -> System.out.println(reread("other", rounds)));
        other.start();
        long sum = reread("own", rounds);
        other.join();
        System.out.println(sum);
    }

    static long reread(String name, int rounds) {
        byte[] bytes = new byte[1 << 20];
        Arrays.fill(bytes, (byte) name.length());
        long sum = 0;
        try (FileOutputStream out = new FileOutputStream(name)) {
            out.write(bytes);
            for (int i = 0; i < rounds; i++) {
                Arrays.fill(bytes, (byte) 0);
                try (FileInputStream in = new FileInputStream(new File(name))) {
                    sum += in.read(bytes) + bytes[bytes.length - 1 - i];
                }
                Thread.yield();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sum;
    }
}
