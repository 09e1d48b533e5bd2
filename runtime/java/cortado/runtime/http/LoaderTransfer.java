package cortado.runtime.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import cortado.runtime.link.Cold;
import java.util.ArrayList;
import java.util.List;

/** A transfer that the JavaScript loader carries. The loader marks its one pollable whenever anything changes. */
class LoaderTransfer implements Transfer {
    private final Pollable change;
    private boolean isClosed;

    LoaderTransfer(Pollable change) {
        this.change = change;
    }

    final int handle() throws TransferException {
        if (isClosed) {
            throw TransferException.closed();
        }
        return change.handle;
    }

    /** Passes these lines and then the fields to the loader, for its next function to take. */
    static void putHead(String lines, Fields fields) {
        StringBuilder text = new StringBuilder(lines);
        for (int i = 0; i < fields.size(); i++) {
            text.append('\n').append(fields.name(i)).append('\n').append(fields.value(i));
        }
        byte[] bytes = text.toString().getBytes(ISO_8859_1);
        for (int done = 0; done < bytes.length; done += Memory.SCRATCH) {
            int count = Math.min(bytes.length - done, Memory.SCRATCH);
            Memory.write(Memory.base(), bytes, done, count);
            LoaderHttp.putText(Memory.base(), count);
        }
    }

    final List<String> awaitHead(Deadline deadline) throws TransferException {
        while (!LoaderHttp.hasHead(handle())) {
            checkNotFailed();
            deadline.await(change);
        }
        return head();
    }

    /** The lines of a head that has arrived. */
    final List<String> head() {
        String text = text(false);
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (int end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
            lines.add(text.substring(start, end));
        }
        lines.add(text.substring(start));
        return lines;
    }

    static Fields fieldsOf(List<String> lines, int first) {
        Fields fields = new Fields();
        for (int i = first; i + 1 < lines.size(); i += 2) {
            fields.add(lines.get(i), lines.get(i + 1));
        }
        return fields;
    }

    private String text(boolean isMessage) {
        String text = "";
        for (int count = Memory.SCRATCH; count == Memory.SCRATCH; ) {
            count = LoaderHttp.getText(change.handle, isMessage, text.length(), Memory.base(), Memory.SCRATCH);
            byte[] bytes = new byte[count];
            Memory.read(Memory.base(), bytes, 0, count);
            text = text.concat(new String(bytes, ISO_8859_1));
        }
        return text;
    }

    final void checkNotFailed() throws TransferException {
        if (LoaderHttp.failure(handle()) >= 0) {
            throw failure();
        }
    }

    @Cold
    private TransferException failure() {
        return new TransferException(Failure.values()[LoaderHttp.failure(change.handle)], text(true));
    }

    @Override
    public int tryRead(byte[] bytes, int offset, int length) throws TransferException {
        int count = LoaderHttp.read(handle(), Memory.base(), Math.min(length, Memory.SCRATCH));
        if (count == LoaderHttp.FAILED) {
            throw failure();
        }
        Memory.read(Memory.base(), bytes, offset, Math.max(count, 0));
        return count;
    }

    @Override
    public int tryWrite(byte[] bytes, int offset, int length) throws TransferException {
        int piece = Math.min(length, Memory.SCRATCH);
        Memory.write(Memory.base(), bytes, offset, piece);
        int count = LoaderHttp.write(handle(), Memory.base(), piece);
        if (count == LoaderHttp.FAILED) {
            throw new TransferException(Failure.CUT_OFF, "Broken pipe");
        }
        return count;
    }

    @Override
    public boolean tryFinish() throws TransferException {
        LoaderHttp.finish(handle());
        return true;
    }

    @Override
    public Pollable readable() {
        return change;
    }

    @Override
    public Pollable writable() {
        return change;
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            LoaderHttp.close(change.handle);
            change.close();
        }
    }
}
