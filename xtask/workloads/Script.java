//DEPS org.mozilla:rhino:1.7.15.1
// A script interpreter: Rhino runs JavaScript with objects, closures, arrays and strings.
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;

public class Script {
    private static final String SOURCE = """
            (function (seed) {
              function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
              var items = [], totals = {};
              for (var i = 0; i < 3000 / seed; i++) items.push({ name: 'item' + i * 7919 % 503, price: i * seed % 97 / 4 });
              items.filter(function (it) { return it.price > 2; })
                .forEach(function (it) { totals[it.name] = (totals[it.name] || 0) + it.price; });
              return Object.keys(totals).sort().join().replace(/item/g, '').length + fibonacci(19 - seed);
            })""";

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        Context context = Context.enter();
        context.setOptimizationLevel(-1);
        Scriptable scope = context.initStandardObjects();
        Function work = (Function) context.evaluateString(scope, SOURCE, "work.js", 1, null);
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 15; i++) {
                checksum = checksum * 31 + (long) Context.toNumber(work.call(context, scope, scope, new Object[] {seed}));
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
