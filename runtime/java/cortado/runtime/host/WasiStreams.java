package cortado.runtime.host;

import cortado.runtime.link.Import;

/** The functions of {@code wasi:io/streams} and {@code wasi:io/error} that the runtime uses. */
final class WasiStreams {
    /** The most bytes that {@link #writeBlocking} takes. */
    static final int BLOCKING_WRITE_LIMIT = 4096;

    /** In place of the handle of an error: the stream is closed. */
    static final int CLOSED = -1;

    private static final String STREAMS = "wasi:io/streams" + Canonical.WASI;
    private static final String ERROR = "wasi:io/error" + Canonical.WASI;

    private WasiStreams() {}

    /** Reads a {@code stream-error}: {@link #CLOSED}, or a handle that the caller must drop. */
    static int errorAt(int address) {
        return Memory.getByte(address) == 0 ? Memory.getInt(address + 4) : CLOSED;
    }

    @Import(module = STREAMS, name = "[method]input-stream.read")
    static native void read(int stream, long length, int result);

    @Import(module = STREAMS, name = "[method]input-stream.blocking-read")
    static native void readBlocking(int stream, long length, int result);

    @Import(module = STREAMS, name = "[method]input-stream.subscribe")
    static native int subscribeToInput(int stream);

    @Import(module = STREAMS, name = "[resource-drop]input-stream")
    static native void dropInput(int stream);

    @Import(module = STREAMS, name = "[method]output-stream.check-write")
    static native void checkWrite(int stream, int result);

    @Import(module = STREAMS, name = "[method]output-stream.write")
    static native void write(int stream, int address, int length, int result);

    @Import(module = STREAMS, name = "[method]output-stream.blocking-write-and-flush")
    static native void writeBlocking(int stream, int address, int length, int result);

    @Import(module = STREAMS, name = "[method]output-stream.flush")
    static native void flush(int stream, int result);

    @Import(module = STREAMS, name = "[method]output-stream.subscribe")
    static native int subscribeToOutput(int stream);

    @Import(module = STREAMS, name = "[resource-drop]output-stream")
    static native void dropOutput(int stream);

    @Import(module = ERROR, name = "[method]error.to-debug-string")
    static native void describeError(int error, int result);

    @Import(module = ERROR, name = "[resource-drop]error")
    static native void dropError(int error);
}
