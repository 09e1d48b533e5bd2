// Covers long loops in methods that run once: several ways out, values needed afterwards, handlers, and first trips that fail.
public class LoopsThatRunOnce {
    static class Cell { int value; Cell next; Cell(int value, Cell next) { this.value = value; this.next = next; } }
    static class Tally { static Tally latest; int count; }
    static int[] missing;
    static final long SEED;

    static {
        long seed = System.nanoTime() & 0;
        for (int i = 0; i < 10_000; i++) seed = seed * 31 + i;
        SEED = seed;
    }

    static int rows(int[][] grid, int row, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += grid[row][i];
        return sum;
    }

    public static void main(String[] args) {
        long sum = SEED;
        double real = 0;
        Cell list = null;
        int last = -1;
        for (int i = args.length; i < 3_000_000; i++) {
            sum += i * 7L ^ sum >>> 9;
            real += i * 0.5;
            if (i % 100_000 == 0) list = new Cell(i, list);
            if (i > 2_000_000 && (sum & 1023) == 5) { last = i; break; }
        }
        System.out.println(sum + " " + real + " " + last + " " + list.value);

        Tally tally = new Tally();
        Tally.latest = tally;
        tally.count = 1;
        for (int i = 0; i < 5000; i++) tally.count += Tally.latest.count & 3;
        System.out.println(tally.count);

        search:
        for (int a = 1; ; a++) {
            for (int b = 1; b < a; b++) {
                if (a * a + b * b == 1_000_025 + args.length) { System.out.println(a + " " + b); break search; }
            }
        }

        int failures = 0;
        for (int i = 0; i < 20_000; i++) {
            try { sum += 100 / (i % 1000); } catch (ArithmeticException e) { failures++; }
        }
        System.out.println(sum + " " + failures);

        int reached = 0;
        try {
            for (Cell cell = list; ; cell = cell.next) reached += cell.value > 0 ? 1 : 2;
        } catch (NullPointerException e) {
            System.out.println("fell off after " + reached);
        }

        int[][] grid = {{1, 2, 3}, missing, {4}};
        StringBuilder results = new StringBuilder();
        for (int round = 0; round < 2; round++) {
            for (int row = -1; row < 4; row++) {
                for (int count = 0; count < 3; count++) {
                    try { results.append(rows(grid, row, count)); } catch (RuntimeException e) { results.append(e instanceof NullPointerException ? 'N' : 'I'); }
                }
            }
        }
        System.out.println(results);
        for (int i = 0; ; i++) if (i == 10_000) { System.out.println("done " + i); return; }
    }
}
