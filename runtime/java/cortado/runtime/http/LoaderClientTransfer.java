package cortado.runtime.http;

import cortado.runtime.host.Pollable;
import java.util.List;

/** A request that the JavaScript loader sends. */
final class LoaderClientTransfer extends LoaderTransfer implements SentRequest {
    LoaderClientTransfer(RequestHead head) throws TransferException {
        super(Pollable.create());
        long connectMillis = head.connectNanos < 0 ? 0 : head.connectNanos / 1_000_000 + 1;
        putHead(head.method + "\n" + head.origin() + "\n" + head.target + "\n" + head.bodyLength + "\n" + connectMillis
                + "\n" + head.allowsRedirects, head.fields);
        LoaderHttp.send(handle());
    }

    @Override
    public ResponseHead awaitResponse(Deadline deadline) throws TransferException {
        List<String> lines = awaitHead(deadline);
        int status = Integer.parseInt(lines.get(0));
        return new ResponseHead(status, fieldsOf(lines, 3), nullIfEmpty(lines.get(1)), nullIfEmpty(lines.get(2)));
    }

    private static String nullIfEmpty(String line) {
        return line.isEmpty() ? null : line;
    }
}
