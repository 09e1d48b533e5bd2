package cortado.runtime.http;

/** What a client learns before the body of a response. */
final class ResponseHead {
    final int status;
    final Fields fields;

    /** The first line as the server sent it, or null if the host does not tell. */
    final String statusLine;

    /** Where the host has followed redirects to, or null. */
    final String finalUrl;

    ResponseHead(int status, Fields fields, String statusLine, String finalUrl) {
        this.status = status;
        this.fields = fields;
        this.statusLine = statusLine;
        this.finalUrl = finalUrl;
    }

    /** The length of the body that follows, or {@link Transfer#UNKNOWN_LENGTH}. */
    long bodyLength(String method) {
        if (method.equals("HEAD") || status == 204 || status == 304) {
            return 0;
        }
        String declared = fields.first("Content-Length");
        try {
            return declared == null ? Transfer.UNKNOWN_LENGTH : Math.max(Long.parseLong(declared), -1);
        } catch (NumberFormatException malformed) {
            return Transfer.UNKNOWN_LENGTH;
        }
    }
}
