package cortado.runtime.http;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.HostInput;
import cortado.runtime.host.HostOutput;
import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import java.io.IOException;

/** The bodies of a transfer on {@code wasi:http}. Each stream is opened on first use, and dropped before its body. */
abstract class WasiTransfer implements Transfer {
    private int incomingBody = WasiHttp.NONE;
    private HostInput input;

    /** A stream that has failed then claims to have ended. */
    private TransferException inputFailure;

    private int outgoingBody = WasiHttp.NONE;
    private HostOutput output;
    private boolean isFlushing;
    private boolean isClosed;

    /** Has the host put the {@code incoming-body} at this address. */
    abstract void consume(int result);

    /** Drops the resources of the heads. */
    abstract void release();

    /** Takes the {@code outgoing-body} that the host has put at this address. */
    final void adoptOutgoingBody(int result) {
        outgoingBody = handleAt(result);
    }

    @Override
    public final boolean isClosed() {
        return isClosed;
    }

    final void checkOpen() throws TransferException {
        if (isClosed) {
            throw TransferException.closed();
        }
    }

    @Override
    public int tryRead(byte[] bytes, int offset, int length) throws TransferException {
        checkOpen();
        if (inputFailure == null) {
            try {
                return input().read(bytes, offset, length);
            } catch (IOException failure) {
                inputFailure = new TransferException(Failure.CUT_OFF, failure.getMessage());
            }
        }
        throw inputFailure;
    }

    @Override
    public int tryWrite(byte[] bytes, int offset, int length) throws TransferException {
        checkOpen();
        try {
            return requireOpen(output().write(bytes, offset, length));
        } catch (IOException failure) {
            throw new TransferException(Failure.CUT_OFF, failure.getMessage());
        }
    }

    @Override
    public boolean tryFinish() throws TransferException {
        checkOpen();
        if (output != null && !tryFlush()) {
            return false;
        }
        closeOutput();
        int result = Canonical.enter();
        // This fails only if the length is not the declared one, which the callers have checked.
        WasiHttp.finish(outgoingBody, 0, 0, result);
        Canonical.leave();
        outgoingBody = WasiHttp.NONE;
        return true;
    }

    /** A host may close the stream as soon as it has the declared length, so that is no failure here. */
    private boolean tryFlush() throws TransferException {
        try {
            if (!isFlushing) {
                isFlushing = true;
                output.flush();
            }
            return output.capacity() != 0;
        } catch (IOException failure) {
            throw new TransferException(Failure.CUT_OFF, failure.getMessage());
        }
    }

    @Override
    public Pollable readable() {
        return input.pollable();
    }

    @Override
    public Pollable writable() {
        return output.pollable();
    }

    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        if (input != null) {
            input.close();
            WasiHttp.dropIncomingBody(incomingBody);
        }
        closeOutput();
        if (outgoingBody != WasiHttp.NONE) {
            WasiHttp.dropOutgoingBody(outgoingBody);
        }
        release();
    }

    private HostInput input() {
        if (input == null) {
            int result = Canonical.enter();
            consume(result);
            incomingBody = handleAt(result);
            WasiHttp.inputOf(incomingBody, result);
            int stream = handleAt(result);
            Canonical.leave();
            input = new HostInput(stream);
        }
        return input;
    }

    private HostOutput output() {
        if (output == null) {
            int result = Canonical.enter();
            WasiHttp.outputOf(outgoingBody, result);
            int stream = handleAt(result);
            Canonical.leave();
            output = new HostOutput(stream);
        }
        return output;
    }

    private void closeOutput() {
        if (output != null) {
            output.close();
        }
    }

    private static int requireOpen(int count) throws TransferException {
        if (count < 0) {
            throw new TransferException(Failure.CUT_OFF, "Broken pipe");
        }
        return count;
    }

    /** The payload of a {@code result} that is an error only if a child is asked for twice. */
    private static int handleAt(int result) {
        return Memory.getInt(result + 4);
    }
}
