package cortado.runtime.http;

/** Why a transfer failed. Each API has its own exception for each cause. The loader's numbers are the ordinals. */
enum Failure {
    OTHER,
    REFUSED,
    UNKNOWN_HOST,
    /** The host does not allow the address. */
    DENIED,
    TLS,
    CONNECT_TIMEOUT,
    /** The connection ended before the message did. */
    CUT_OFF,
    /** The other side does not speak HTTP. */
    MALFORMED,
    /** The host cannot do what the program asks for. */
    UNSUPPORTED,
    TIMEOUT,
    INTERRUPTED,
    /** The program has closed the transfer. */
    CLOSED
}
