package cortado.runtime.host;

import java.io.IOException;

/** A stream of {@code wasi:io} has failed. The message is the host's, and has no fixed form. */
@SuppressWarnings("serial")
public final class StreamException extends IOException {
    StreamException(String message) {
        super(message);
    }
}
