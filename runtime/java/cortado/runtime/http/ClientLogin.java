package cortado.runtime.http;

import java.io.IOException;
import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.net.URI;

/** Answers the challenges within one {@link Call} of a client that has an authenticator. */
final class ClientLogin {
    private static final int MAX_RETRIES = 3;

    private final HostClient client;

    /** The answer to the last challenge, and the origin that it may be sent to. */
    private String answer;

    private String origin;
    private int answers;

    /** Whether the current request has the program's own credentials. */
    private boolean isBypassed;

    ClientLogin(HostClient client) {
        this.client = client;
    }

    void authorize(RequestHead head) {
        isBypassed = head.fields.first("Authorization") != null;
        answer = head.origin().equals(origin) ? answer : null;
        String credentials = answer != null ? answer : client.logins.find(client.authenticator, head);
        head.fields.addIfAbsent("Authorization", credentials);
    }

    /** Gives whether to send the request again. */
    boolean answers(URI uri, RequestHead head, ResponseHead reply) throws IOException {
        if (isBypassed || reply.status != 401) {
            if (answer != null && !isBypassed) {
                client.logins.remember(client.authenticator, head, answer);
            }
            return false;
        } else if (reply.fields.first(Challenge.FIELD) == null) {
            throw new IOException(Challenge.FIELD + " header missing for response code 401");
        }
        Challenge challenge = Challenge.basicAmong(reply.fields);
        if (challenge == null) {
            return false;
        } else if (answers++ > MAX_RETRIES) {
            throw new IOException("too many authentication attempts. Limit: " + MAX_RETRIES);
        }
        client.logins.forget(client.authenticator, head);
        PasswordAuthentication credentials = client.authenticator.requestPasswordAuthenticationInstance(uri.getHost(),
                null, uri.getPort(), uri.getScheme(), challenge.realm, "basic", uri.toURL(),
                Authenticator.RequestorType.SERVER);
        if (credentials == null) {
            throw new IOException("No credentials provided");
        }
        answer = challenge.answer(credentials);
        origin = head.origin();
        return true;
    }
}
