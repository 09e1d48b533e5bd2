package cortado.runtime.http;

import java.io.IOException;

/** A failure in the host's terms. The program sees only the exceptions that the JDK would throw in its place. */
final class TransferException extends Exception {
    private static final long serialVersionUID = 1;

    final Failure failure;

    TransferException(Failure failure, String message) {
        super(message, null, false, false);
        this.failure = failure;
    }

    static TransferException closed() {
        return new TransferException(Failure.CLOSED, "stream closed");
    }

    IOException toIoException() {
        return new IOException(getMessage());
    }
}
