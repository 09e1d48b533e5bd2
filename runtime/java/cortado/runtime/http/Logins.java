package cortado.runtime.http;

import java.net.Authenticator;
import java.util.ArrayList;
import java.util.List;

/** Credentials that a server has accepted. They are sent unasked with later requests for the same folder and below. */
final class Logins {
    private final List<Login> logins = new ArrayList<>();

    private static final class Login {
        final Authenticator source;
        final String folder;
        final String authorization;

        Login(Authenticator source, String folder, String authorization) {
            this.source = source;
            this.folder = folder;
            this.authorization = authorization;
        }

        boolean covers(Authenticator authenticator, RequestHead head) {
            return source == authenticator && folderOf(head).startsWith(folder);
        }
    }

    /** The value for {@code Authorization}, or null. */
    synchronized String find(Authenticator authenticator, RequestHead head) {
        for (Login login : logins) {
            if (login.covers(authenticator, head)) {
                return login.authorization;
            }
        }
        return null;
    }

    synchronized void remember(Authenticator authenticator, RequestHead head, String authorization) {
        forget(authenticator, head);
        logins.add(new Login(authenticator, folderOf(head), authorization));
    }

    synchronized void forget(Authenticator authenticator, RequestHead head) {
        for (int i = logins.size() - 1; i >= 0; i--) {
            if (logins.get(i).covers(authenticator, head)) {
                logins.remove(i);
            }
        }
    }

    private static String folderOf(RequestHead head) {
        int query = head.target.indexOf('?');
        int slash = head.target.lastIndexOf('/', query < 0 ? head.target.length() : query);
        return head.origin().concat(head.target.substring(0, slash + 1));
    }
}
