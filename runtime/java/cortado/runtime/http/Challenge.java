package cortado.runtime.http;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import java.net.PasswordAuthentication;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** A server's demand for credentials in the Basic scheme of RFC 7617. */
final class Challenge {
    static final String FIELD = "WWW-Authenticate";

    final String realm;
    private final boolean isUtf8;

    private Challenge(Parser parser) {
        String charset = parser.findValue("charset");
        realm = parser.findValue("realm");
        isUtf8 = charset != null && Fields.isSameName(charset, "UTF-8");
    }

    /** Null if the response has none. */
    static Challenge basicAmong(Fields fields) {
        Parser parser = find(fields, "Basic");
        return parser == null ? null : new Challenge(parser);
    }

    static boolean offers(Fields fields, String scheme) {
        return find(fields, scheme) != null;
    }

    private static Parser find(Fields fields, String scheme) {
        for (String value : fields.all(FIELD)) {
            Parser parser = new Parser(value);
            if (parser.findKey(0) != null && Fields.isSameName(parser.findKey(0), scheme)) {
                return parser;
            }
        }
        return null;
    }

    /** The value for {@code Authorization}. */
    String answer(PasswordAuthentication credentials) {
        String pair = credentials.getUserName() + ":" + new String(credentials.getPassword());
        byte[] bytes = isUtf8 ? pair.getBytes(StandardCharsets.UTF_8) : pair.getBytes(StandardCharsets.ISO_8859_1);
        return "Basic " + Base64.getEncoder().encodeToString(bytes);
    }

    @Patch("sun/net/www/HeaderParser")
    private static final class Parser {
        @Alias
        Parser(String text) {}

        @Alias
        native String findKey(int index);

        @Alias
        native String findValue(String key);
    }
}
