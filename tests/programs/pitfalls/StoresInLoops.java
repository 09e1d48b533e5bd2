/** A loop that runs once writes fields that nothing else writes but constructors. */
public class StoresInLoops {
    static class Counter {
        int count;

        @Override
        public String toString() {
            return "count " + count;
        }
    }

    static class Total {
        final int doubled;
        int sum = 1;

        Total(int rounds) {
            for (int i = 0; i < rounds; i++) {
                sum += i;
            }
            doubled = 2 * sum;
        }
    }

    public static void main(String[] args) {
        Counter counter = new Counter();
        counter.count = args.length + 1;
        for (int i = 0; i < 10; i++) {
            counter.count += i;
        }
        System.out.println(counter.count + " " + counter + " " + new Total(args.length + 5).doubled);
    }
}
