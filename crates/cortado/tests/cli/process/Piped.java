import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.*;

/** Has its own threads at both ends of the named pipe {@code pipe}, so that none may hold up the others. */
public class Piped {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        for (int size : new int[] {0, 5, 300_000}) {
            byte[] sent = new byte[size];
            new Random(size).nextBytes(sent);
            Future<byte[]> reader = pool.submit(Piped::read);
            Thread.sleep(50);
            write(sent);
            boolean arrived = Arrays.equals(sent, reader.get());

            Future<?> writer = pool.submit(() -> write(sent));
            Thread.sleep(50);
            System.out.println(size + " " + arrived + " " + Arrays.equals(sent, read()) + " " + writer.get());
        }

        FileChannel channel = FileChannel.open(Path.of("pipe"), StandardOpenOption.READ, StandardOpenOption.WRITE);
        Future<Integer> reader = pool.submit(() -> channel.read(ByteBuffer.allocate(1)));
        Thread.sleep(200);
        channel.close();
        try {
            reader.get();
        } catch (ExecutionException e) {
            System.out.println("closed " + (e.getCause() instanceof AsynchronousCloseException));
        }
        pool.shutdown();
    }

    static byte[] read() throws IOException {
        try (InputStream in = new BufferedInputStream(new FileInputStream("pipe"))) {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            for (int next; (next = in.read()) >= 0; ) all.write(next);
            return all.toByteArray();
        }
    }

    static int write(byte[] bytes) throws IOException {
        try (OutputStream out = new FileOutputStream("pipe")) {
            out.write(bytes);
            return bytes.length;
        }
    }
}
