package cortado.runtime.http;

import cortado.runtime.host.Pollable;
import java.net.InetSocketAddress;
import java.util.List;

/** A request that the JavaScript loader has received. */
final class LoaderServerTransfer extends LoaderTransfer implements ReceivedRequest {
    private final List<String> lines;

    LoaderServerTransfer(Pollable change) {
        super(change);
        lines = head();
    }

    @Override
    public String method() {
        return lines.get(0);
    }

    @Override
    public String target() {
        return lines.get(1);
    }

    @Override
    public String protocol() {
        return lines.get(2);
    }

    @Override
    public InetSocketAddress remoteAddress() {
        return LoaderListener.addressOf(lines.get(3), lines.get(4));
    }

    @Override
    public InetSocketAddress localAddress() {
        return LoaderListener.addressOf(lines.get(5), lines.get(6));
    }

    @Override
    public Fields fields() {
        return fieldsOf(lines, 7);
    }

    @Override
    public void respond(int status, Fields fields, long length) throws TransferException {
        checkNotFailed();
        putHead(status + "\n" + ServerPatches.Statuses.msg(status).trim() + "\n" + length, fields);
        LoaderHttp.respond(handle());
        checkNotFailed();
        if (length == NO_BODY) {
            tryFinish();
        }
    }
}
