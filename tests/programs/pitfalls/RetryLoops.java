// What a try block writes before it throws must show on the next trip, although the block itself never goes round.
public class RetryLoops {
    static int attempts;

    int tries;
    final int[] counts = new int[1];

    static void flaky(int attempt, int needed) {
        if (attempt < needed) {
            throw new IllegalStateException();
        }
    }

    static int onStatic(int needed) {
        attempts = 0;
        for (int fuel = 50; fuel > 0; fuel--) {
            try {
                flaky(++attempts, needed);
                return fuel;
            } catch (IllegalStateException e) {
                // Again.
            }
        }
        return -attempts;
    }

    int onFieldAndElement(int trips) {
        int seen = 0;
        tries = 0;
        counts[0] = 0;
        for (int i = 0; i < trips; i++) {
            seen = seen * 31 + tries + counts[0];
            try {
                tries += 2;
                counts[0] += 5;
                throw new IllegalStateException();
            } catch (IllegalStateException e) {
                seen++;
            }
        }
        return seen;
    }

    public static void main(String[] args) {
        RetryLoops loops = new RetryLoops();
        for (int i = args.length; i < 8; i++) {
            System.out.println(onStatic(i) + " " + loops.onFieldAndElement(i));
        }
    }
}
