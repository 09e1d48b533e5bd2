package cortado.runtime;

import cortado.runtime.host.Host;
import cortado.runtime.io.StandardStream;
import cortado.runtime.link.Cold;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.traces.Reports;

/** Ends the program at a miss. A library that caught the error would go on as if the item did not exist. */
@Cold
final class Misses {
    /** Set by the linker, for {@code --on-miss throw}. */
    private static boolean areThrown;

    private Misses() {}

    /**
     * Returns only if misses are thrown. An initialiser that gets here at build time is left for run time, when the
     * item may have been linked.
     */
    @RunTimeOnly
    static LinkageError raise(String message) {
        if (!areThrown) {
            stop(message.concat("\nOr let `cortado record` run the program, to link all that it looks up."));
        }
        return new LinkageError(message);
    }

    /** Runs none of the program's code, not even its shutdown hooks, and never switches threads. */
    private static void stop(String message) {
        StandardStream.report("error: " + message + Reports.linesOf(new Error()));
        Host.abort(message);
    }
}
