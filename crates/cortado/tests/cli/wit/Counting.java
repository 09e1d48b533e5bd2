import cortado.wit.Exported;
import java.util.List;
import test.echo.counters.exports.Counter;
import test.echo.counters.exports.Counters;
import test.echo.relay.StringException;

/** Wraps the host's counters in counters of its own. */
@Exported
public final class Counting implements Counters {
    private static final class Wrapped implements Counter {
        final test.echo.counters.Counter inner;

        Wrapped(test.echo.counters.Counter inner) {
            this.inner = inner;
        }

        public int add(int amount) {
            return inner.add(amount);
        }

        public Counter again() {
            return this;
        }

        @Override
        public void close() {
            inner.close();
        }
    }

    public Counter newCounter(int start) {
        return new Wrapped(new test.echo.counters.Counter(start));
    }

    public Counter counterParse(String text) throws StringException {
        return new Wrapped(test.echo.counters.Counter.parse(text));
    }

    public int total(List<Counter> all) {
        var inner = new java.util.ArrayList<test.echo.counters.Counter>();
        all.forEach(counter -> inner.add(((Wrapped) counter).inner));
        return test.echo.counters.Counters.total(inner);
    }

    public int consume(Counter one, String label) {
        return test.echo.counters.Counters.consume(((Wrapped) one).inner, label);
    }
}
