//DEPS com.fasterxml.jackson.core:jackson-databind:2.23.0
// Data binding: Jackson writes and reads some hundred small objects.
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public class Binding {
    public static class Line {
        public String sku;
        public int count;
        public long cents;
        public boolean gift;
    }

    public record Order(long id, String customer, List<Line> lines, Map<String, String> notes) {}

    static Order order(int number) {
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < 3 + number % 5; i++) {
            Line line = new Line();
            line.sku = "SKU-" + (number * 31 + i);
            line.count = i + 1;
            line.cents = 199L * number + i;
            line.gift = i % 2 == 0;
            lines.add(line);
        }
        Map<String, String> notes = new LinkedHashMap<>();
        notes.put("door", "leave at the \"back\" door " + number);
        notes.put("slot", "morning");
        return new Order(1000003L * number, "Customer number " + number, lines, notes);
    }

    static int work(ObjectMapper mapper, Order[] orders) throws IOException {
        String text = mapper.writeValueAsString(orders);
        return text.length() + mapper.readValue(text, Order[].class)[7].lines().size();
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        Order[] orders = new Order[200 / seed];
        for (int i = 0; i < orders.length; i++) {
            orders[i] = order(i * seed);
        }
        ObjectMapper mapper = new ObjectMapper();
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 100; i++) {
                checksum = checksum * 31 + work(mapper, orders);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
