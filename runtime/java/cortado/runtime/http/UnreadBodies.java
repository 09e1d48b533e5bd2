package cortado.runtime.http;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;

/**
 * Frees the connections of responses that a program never closes, as many do if they want only the status or get an
 * error. A short body is buffered, which ends its transfer. A long one is dropped once the program cannot reach it.
 */
final class UnreadBodies {
    private static final int SHORT_BODY = 64 << 10;

    private static final ArrayList<Watched> WATCHED = new ArrayList<>();

    private UnreadBodies() {}

    private static final class Watched extends WeakReference<UrlInput> {
        final Transfer transfer;

        Watched(UrlInput input) {
            super(input);
            transfer = input.transfer;
        }
    }

    static synchronized void watch(UrlInput input) throws IOException {
        input.readAhead(SHORT_BODY);
        if (!input.transfer.isClosed()) {
            WATCHED.add(new Watched(input));
        }
    }

    /** Is called before each request, so that a series of them cannot use up the host's connections. */
    static synchronized void sweep() throws IOException {
        for (int i = WATCHED.size() - 1; i >= 0; i--) {
            Watched watched = WATCHED.get(i);
            UrlInput input = watched.get();
            if (input == null) {
                watched.transfer.close();
            } else {
                input.readAhead(SHORT_BODY);
            }
            if (watched.transfer.isClosed()) {
                WATCHED.remove(i);
            }
        }
    }
}
