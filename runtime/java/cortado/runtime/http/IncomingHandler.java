package cortado.runtime.http;

import cortado.runtime.Launcher;
import cortado.runtime.Unsupported;
import cortado.runtime.host.Host;
import cortado.runtime.host.Pollable;
import cortado.runtime.io.StandardStream;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.threads.Settling;

/**
 * The exports of a {@code wasi:http} handler. {@code main} runs on a thread of its own, so that it may block for ever.
 * The host's calls take the place of the server's dispatcher thread, and other threads run only during those.
 */
final class IncomingHandler {
    /** How many nanoseconds busy threads may delay the first request, and each later one. */
    private static final long START_UP_GRACE = 250_000_000;

    private static final long REQUEST_GRACE = 5_000_000;

    /** Marked when a server starts or {@code main} ends. It is null until {@code main} starts. */
    private static Pollable progress;

    private static boolean hasMainEnded;
    private static HostServer server;

    private IncomingHandler() {}

    /** Runs {@code main} until it has started a server, and has nothing more to do for now. */
    static void initialize() {
        if (progress == null) {
            progress = Pollable.local();
            new Thread(IncomingHandler::runMain, "main").start();
            Thread.currentThread().setName(HostServer.DISPATCHER);
        }
        while (server == null) {
            if (hasMainEnded && !Settling.hasOtherUserThreads()) {
                StandardStream.report("error: the program has ended, and no HttpServer is running");
                Host.exit(1);
            }
            // Any other thread may be the last to end, and marks nothing.
            progress.await(hasMainEnded ? REQUEST_GRACE : Timeouts.FOR_EVER, false);
            Settling.letOthersRun(START_UP_GRACE);
        }
    }

    private static void runMain() {
        try {
            Launcher.runMain();
        } finally {
            hasMainEnded = true;
            progress.mark();
        }
    }

    static void handle(int request, int responseOutparam) {
        // Timers may have come due since the last request.
        Settling.letOthersRun(REQUEST_GRACE);
        initialize();
        WasiServerTransfer transfer = new WasiServerTransfer(request, responseOutparam);
        Exchange exchange = server.dispatch(transfer);
        if (!transfer.awaitClose(exchange)) {
            StandardStream.report("error: the handler of " + transfer.target() + " has left its exchange open. "
                    + "Close it; in a wasi:http handler, no later request can go on with it");
            exchange.abort();
        }
        Settling.letOthersRun(REQUEST_GRACE);
    }

    static void attach(HostServer started) {
        if (server != null) {
            throw Unsupported.feature("a second HttpServer in a wasi:http handler; use --world wasi:cli/command");
        }
        server = started;
        progress.mark();
    }

    static void detach(HostServer stopped) {
        if (server == stopped) {
            server = null;
        }
    }
}
