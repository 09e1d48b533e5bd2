import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/**
 * Damages a class file for each seed in a range, and then defines and runs it: {@code Mutants FIRST END}. It prints a
 * word for each. A mutant that loops cannot be stopped, so the program then ends early.
 */
public class Mutants extends ClassLoader {
    private static final long PATIENCE_MILLIS = 500;

    /** Has each family of instructions, and no loop of its own. */
    public static class Victim implements Runnable, Comparable<Victim> {
        private static final String LABEL = "victim";
        private static long total = 1L << 40;

        private final int[] numbers = {3, 1, 2};
        private final Object[][] grid = new Object[2][2];
        private double ratio = 0.5;
        private boolean isSeen;
        private Victim next;

        @Override
        public void run() {
            List<Object> list = new ArrayList<>();
            IntUnaryOperator twice = number -> 2 * number + numbers[0];
            next = this;
            grid[1][0] = list;
            list.add(LABEL + total + ratio + isSeen);
            synchronized (list) {
                total += twice.applyAsInt(numbers[1]++) + choose(numbers.length) + compareTo(next);
            }
            try {
                ratio *= ((String) list.get(0)).length() / (numbers[2] - 2);
            } catch (ArithmeticException expected) {
                isSeen = grid[1][0] instanceof List<?>;
            } finally {
                next.next = null;
            }
        }

        @Override
        public int compareTo(Victim other) {
            return (int) (ratio - other.ratio) + (byte) total;
        }

        private static synchronized long choose(int key) {
            return switch (key) {
                case 1, 2 -> total % key;
                case 3 -> new byte[key].length + (long) (total * 0.5f);
                default -> throw new IllegalStateException();
            };
        }
    }

    private static volatile String verdict;

    public static void main(String[] args) throws Exception {
        byte[] original = Mutants.class.getResourceAsStream("Mutants$Victim.class").readAllBytes();
        for (int seed = Integer.parseInt(args[0]); seed < Integer.parseInt(args[1]); seed++) {
            byte[] bytes = seed == 0 ? original : mutate(original.clone(), new Random(seed * 0x9e3779b97f4a7c15L));
            verdict = "loops";
            Thread trial = new Thread(() -> verdict = attempt(bytes));
            trial.setDaemon(true);
            trial.start();
            trial.join(PATIENCE_MILLIS);
            String word = verdict;
            System.out.println(word);
            if (word.equals("loops")) {
                return;
            }
        }
    }

    /** Half of the changes go to the file's last third, where the code is. */
    private static byte[] mutate(byte[] bytes, Random random) {
        int first = random.nextBoolean() ? 0 : 2 * bytes.length / 3;
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = first + random.nextInt(bytes.length - first);
            bytes[at] = (byte) (random.nextBoolean() ? random.nextInt(256) : bytes[at] + random.nextInt(5) - 2);
        }
        return random.nextInt(50) > 0 ? bytes : java.util.Arrays.copyOf(bytes, random.nextInt(bytes.length));
    }

    private static String attempt(byte[] bytes) {
        Class<?> type;
        try {
            type = new Mutants().defineClass(null, bytes, 0, bytes.length);
        } catch (LinkageError | SecurityException refused) {
            return "refused";
        } catch (RuntimeException fault) {
            return "unexpected " + fault;
        }
        try {
            type.getDeclaredFields();
            type.getDeclaredMethods();
            ((Runnable) type.getConstructor().newInstance()).run();
            return "ran";
        } catch (Throwable thrown) {
            boolean isLinkage = (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown)
                    instanceof LinkageError;
            thrown.getMessage();
            return isLinkage ? "unlinkable" : "threw";
        }
    }
}
