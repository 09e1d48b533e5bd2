package cortado.runtime.http;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;

/** Reads the variant {@code error-code} of {@code wasi:http}. */
@Cold
final class WasiErrors {
    private static final int INTERNAL_ERROR = 38;

    /** The names of the cases, in order. Each is followed by a space. */
    private static final String NAMES = "DNS-timeout DNS-error destination-not-found destination-unavailable "
            + "destination-IP-prohibited destination-IP-unroutable connection-refused connection-terminated "
            + "connection-timeout connection-read-timeout connection-write-timeout connection-limit-reached "
            + "TLS-protocol-error TLS-certificate-error TLS-alert-received HTTP-request-denied "
            + "HTTP-request-length-required HTTP-request-body-size HTTP-request-method-invalid "
            + "HTTP-request-URI-invalid HTTP-request-URI-too-long HTTP-request-header-section-size "
            + "HTTP-request-header-size HTTP-request-trailer-section-size HTTP-request-trailer-size "
            + "HTTP-response-incomplete HTTP-response-header-section-size HTTP-response-header-size "
            + "HTTP-response-body-size HTTP-response-trailer-section-size HTTP-response-trailer-size "
            + "HTTP-response-transfer-coding HTTP-response-content-coding HTTP-response-timeout HTTP-upgrade-failed "
            + "HTTP-protocol-error loop-detected configuration-error internal-error ";

    private WasiErrors() {}

    static TransferException at(int address) {
        int code = Memory.getByte(address);
        int start = 0;
        for (int i = 0; i < code; i++) {
            start = NAMES.indexOf(' ', start) + 1;
        }
        String name = NAMES.substring(start, NAMES.indexOf(' ', start));
        Failure failure = failureOf(name);
        if (failure == Failure.DENIED) {
            return new TransferException(failure, "the host does not allow this address; see --allow-net");
        }
        boolean hasText = code == INTERNAL_ERROR && Memory.getByte(address + 8) != 0;
        return new TransferException(failure, hasText ? Canonical.stringAt(address + 12) : name);
    }

    private static Failure failureOf(String name) {
        return switch (name) {
            case "DNS-timeout", "DNS-error", "destination-not-found" -> Failure.UNKNOWN_HOST;
            case "destination-unavailable", "destination-IP-unroutable", "connection-refused" -> Failure.REFUSED;
            case "destination-IP-prohibited", "HTTP-request-denied" -> Failure.DENIED;
            case "connection-terminated", "HTTP-response-incomplete" -> Failure.CUT_OFF;
            case "connection-timeout" -> Failure.CONNECT_TIMEOUT;
            case "connection-read-timeout", "connection-write-timeout", "HTTP-response-timeout" -> Failure.TIMEOUT;
            case "TLS-protocol-error", "TLS-certificate-error", "TLS-alert-received" -> Failure.TLS;
            case "HTTP-protocol-error" -> Failure.MALFORMED;
            default -> Failure.OTHER;
        };
    }
}
