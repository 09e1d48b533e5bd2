// Drops far more direct memory than a module can have, and keeps some of it, and some objects, while the heap makes way.
import java.nio.ByteBuffer;
import java.util.*;

public class DroppedBuffers {
    public static void main(String[] args) {
        List<ByteBuffer> kept = new ArrayList<>();
        long sum = 0;
        for (int i = 0; i < 300; i++) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(i < 290 ? 300_000 + i : 250 << 20);
            sum += buffer.getLong(1000);
            buffer.putLong(1000, i);
            if (i % 40 == 0) kept.add(buffer.position(992).slice());
        }
        System.out.println(sum + " " + kept.stream().map(slice -> slice.getLong(8)).toList());
    }
}
