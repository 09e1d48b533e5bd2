package cortado.runtime.http;

import cortado.runtime.Target;
import cortado.runtime.Unsupported;

/** A client's side of a transfer. */
interface SentRequest extends Transfer {
    /** Starts a request. Unless it has no body, that must then be written and finished. */
    static SentRequest send(RequestHead head) throws TransferException {
        if (!head.hasPlainHost()) {
            throw new TransferException(Failure.UNKNOWN_HOST, head.host);
        } else if (head.port == 0) {
            // Node would connect to the default port.
            throw new TransferException(Failure.REFUSED, null);
        } else if (head.isSecure && Trust.isProgramsOwn()) {
            throw new TransferException(Failure.UNSUPPORTED, Trust.REFUSED);
        } else if (Target.isJavaScript) {
            return new LoaderClientTransfer(head);
        } else if (Target.isComponent) {
            return new WasiClientTransfer(head);
        }
        if (!Target.isEmbedded) {
            Unsupported.warn("HttpClient with --target wasi; use --target component");
        }
        throw new TransferException(Failure.DENIED, noNetwork());
    }

    /** Why a module for WASI preview 1 sends nothing. */
    static String noNetwork() {
        return Target.isEmbedded
                ? "the network is not allowed; run with --allow-net HOST"
                : "a module for --target wasi has no network; build with --target component";
    }

    ResponseHead awaitResponse(Deadline deadline) throws TransferException;
}
