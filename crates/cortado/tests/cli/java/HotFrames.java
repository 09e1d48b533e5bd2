import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Throws now and then from small, hot methods under handlers, and counts each distinct trace. */
public class HotFrames {
    static final Map<String, Integer> TRACES = new TreeMap<>();

    interface Step {
        int apply(int value, int[] table);
    }

    /** This class and the next have the same code, but not the same frames. */
    record First(int shift) implements Step {
        public int apply(int value, int[] table) {
            return table[value >> shift];
        }
    }

    record Second(int shift) implements Step {
        public int apply(int value, int[] table) {
            return table[value >> shift];
        }
    }

    static class Node {
        Node next;
        Object payload = "text";
    }

    static int divide(int value, int divisor) {
        return value / divisor;
    }

    static int refuse(int value) {
        if (value % 7919 == 0) {
            throw new IllegalStateException();
        }
        return value;
    }

    static int depth(Node node, int steps) {
        return steps == 0 ? ((String) node.payload).length() : 1 + depth(node.next, steps - 1);
    }

    static int guarded(Step step, int value, int[] table) {
        try {
            int first = refuse(value + 1);
            return first + step.apply(value, table);
        } catch (RuntimeException exception) {
            count(exception);
            return 0;
        }
    }

    static void count(Throwable exception) {
        StringBuilder trace = new StringBuilder(exception.toString().replaceAll("Index \\d+", "Index"));
        for (StackTraceElement frame : exception.getStackTrace()) {
            trace.append(' ').append(frame.getClassName()).append('.').append(frame.getMethodName());
            trace.append(':').append(frame.getLineNumber());
        }
        TRACES.merge(trace.toString(), 1, Integer::sum);
    }

    public static void main(String[] args) {
        Node list = new Node();
        list.next = new Node();
        list.next.next = new Node();
        list.next.next.payload = args;
        List<Step> steps = List.of(new First(0), new Second(0), (value, table) -> divide(value, value % 5003),
                (value, table) -> depth(list, value % 4001 == 0 ? 2 : 1),
                (value, table) -> depth(list, value % 3001 == 0 ? 4 : 0), (value, table) -> refuse(value + 2));
        int[] large = new int[1 << 19];
        long sum = 0;
        for (int i = 0; i < large.length; i++) {
            for (Step step : steps) {
                sum += guarded(step, i, i % 6007 == 0 ? new int[0] : large);
            }
        }
        TRACES.forEach((trace, count) -> System.out.println(count + " " + trace));
        System.out.println(sum);
    }
}
