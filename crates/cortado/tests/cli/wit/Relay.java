import cortado.annotation.WasmTextCode;
import cortado.wit.Exported;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import test.echo.counters.Counter;
import test.echo.counters.Counters;
import test.echo.files.File;
import test.echo.files.Files;
import test.echo.relay.Entry;
import test.echo.relay.RelayExports;
import test.echo.relay.RelayImports;
import test.echo.relay.handles.Handles;
import test.echo.relay.log.Log;
import test.echo.values.Mixed;
import test.echo.values.Person;
import test.echo.values.Values;

/** Serves two exports with one instance. */
@Exported
public final class Relay implements RelayExports, Handles {
    private static int instances;

    private File kept;

    Relay() {
        if (++instances > 1) {
            throw new AssertionError("a second instance");
        }
    }

    public Entry forward(Entry entry) {
        return RelayImports.next(new Entry(entry.key(), entry.value() + 1));
    }

    public String describe(Person person, Mixed mixed) {
        return person + " " + mixed;
    }

    public String surrogates() {
        String text = "a\ud800b\udc00\ud83d\ude00\ud83d";
        Log.write(text);
        return text;
    }

    public int memorySize() {
        return pages() << 16;
    }

    @WasmTextCode("memory.size")
    private static native int pages();

    public void crash() {
        throw new IllegalStateException("on purpose");
    }

    public int measure(File one, List<Optional<File>> more) {
        kept = one;
        int total = one.size();
        for (Optional<File> file : more) {
            total += file.isPresent() ? file.get().size() : 0;
        }
        return total;
    }

    public File double_(File old) {
        try (old) {
            return Files.open(2 * old.size());
        }
    }

    public List<String> misuse() {
        List<String> failures = new ArrayList<>();
        Counter counter = new Counter(7);
        List<Runnable> calls = List.of(
                () -> kept.size(),
                () -> Values.echoChar(0xd800),
                () -> Values.echoMixed(null),
                // This call does not happen, so the counter stays ours.
                () -> Counters.consume(counter, null),
                () -> Counters.consume(counter, "fine"),
                () -> counter.add(1),
                counter::close);
        for (Runnable call : calls) {
            try {
                call.run();
                failures.add("none");
            } catch (RuntimeException e) {
                failures.add(e.getClass().getName());
            }
        }
        return failures;
    }
}
