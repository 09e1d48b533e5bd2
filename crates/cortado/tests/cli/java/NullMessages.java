import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Prints the message of a NullPointerException for each kind of instruction and of operand. */
public class NullMessages {
    static final Map<String, String> SETTINGS = new HashMap<>();
    static String text;
    static int[][][][][][][] cube;
    static int zero;

    NullMessages next;
    NullMessages[] others;
    long total;
    Integer boxed;

    interface Task {
        void run() throws Throwable;
    }

    static void attempt(Task task) {
        try {
            task.run();
            System.out.println("no exception");
        } catch (Throwable exception) {
            System.out.println(exception);
        }
    }

    static <T> T nothing() {
        return null;
    }

    static NullMessages make(StringBuilder text, Object[][] values, long number, Thread.State state) {
        return null;
    }

    static int parameter(long first, String second, double third, int[] fourth) {
        return second == null ? fourth.length : second.length();
    }

    int assigned(String name, String other) {
        if (zero == 0) {
            name = other;
        }
        return name.length();
    }

    static void assignedLater(NullMessages node) {
        for (int i = 0; i < 3; i++) {
            node.total += i;
            node = node.next;
        }
    }

    static int inHandler(String name) {
        try {
            name = name.trim();
            return 0;
        } catch (NullPointerException exception) {
            return name.length();
        }
    }

    long viaThis() {
        return next.next.total;
    }

    static void arrays() {
        attempt(() -> zero = NullMessages.<boolean[]>nothing()[0] ? 1 : 0);
        attempt(() -> zero = NullMessages.<char[]>nothing()[0]);
        attempt(() -> zero = NullMessages.<short[]>nothing()[0]);
        attempt(() -> zero = (int) NullMessages.<float[]>nothing()[0]);
        attempt(() -> NullMessages.<long[]>nothing()[0] = 1);
        attempt(() -> NullMessages.<double[]>nothing()[0]++);
        attempt(() -> NullMessages.<byte[]>nothing()[0] = 1);
        attempt(() -> NullMessages.<String[]>nothing()[0] = "");
        attempt(() -> cube[0] = null);
        cube = new int[1][1][1][1][1][1][];
        attempt(() -> cube[0][0][0][0][0][0][0] = 1);
        attempt(() -> {
            String[][] grid = new String[2000][2000];
            int[] indices = {1, 0};
            int row = zero;
            attempt(() -> grid[row][indices[indices[1]]].length());
            attempt(() -> grid[100][1999].length());
            attempt(() -> grid[row + 1][zero].length());
            attempt(() -> grid[indices.length][SETTINGS.size()].length());
        });
    }

    public static void main(String[] args) {
        zero = args.length;
        NullMessages node = new NullMessages();
        NullMessages chain = new NullMessages();
        NullMessages last = chain;
        for (int i = 0; i < 6; i++) {
            last = last.next = new NullMessages();
        }
        arrays();
        attempt(() -> SETTINGS.get("home" + zero).length());
        attempt(() -> text.equals(args));
        attempt(() -> node.next.total = 1L);
        attempt(() -> node.next.total += 2);
        attempt(() -> node.others[0].next = node);
        attempt(() -> zero = node.boxed);
        attempt(() -> chain.next.next.next.next.next.next.next.viaThis());
        attempt(() -> chain.viaThis());
        attempt(node::viaThis);
        attempt(() -> make(null, null, 0, null).total++);
        attempt(() -> new NullMessages().next.toString());
        attempt(() -> Objects.requireNonNull(node).next.hashCode());
        attempt(() -> (zero == 0 ? text : "").length());
        attempt(() -> ((String) null).length());
        attempt(() -> NullMessages.<StringBuilder>nothing().append(new StringBuffer()));
        attempt(() -> NullMessages.<List<String>>nothing().add(0, ""));
        attempt(() -> NullMessages.<int[]>nothing().clone());
        attempt(() -> parameter(0, null, 0, null));
        attempt(() -> node.assigned("", null));
        attempt(() -> assignedLater(node));
        attempt(() -> inHandler(null));
        attempt(() -> {
            throw NullMessages.<Error>nothing();
        });
        attempt(() -> {
            Object lock = nothing();
            synchronized (lock) {
                zero++;
            }
        });
        attempt(() -> {
            switch (text) {
                case "a" -> zero++;
                default -> zero--;
            }
        });
        attempt(() -> "".contains(text));
        attempt(() -> Objects.requireNonNull(text));
        attempt(() -> ((Function<String, Integer>) String::length).apply(text));
        attempt(() -> {
            try {
                text.length();
            } catch (NullPointerException exception) {
                throw exception.fillInStackTrace();
            }
        });
    }
}
