package cortado.runtime.http;

import java.io.IOException;
import java.net.CookieHandler;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds a handler's cookies to a request. */
final class Cookies {
    private Cookies() {}

    /** They come before the program's own, all in one field. */
    static void addTo(Fields fields, CookieHandler handler, URI uri) throws IOException {
        List<String> cookies = new ArrayList<>();
        for (Map.Entry<String, List<String>> field : handler.get(uri, fields.groupInto(new HashMap<>())).entrySet()) {
            if (field.getKey() != null && field.getValue() != null && Fields.isSameName(field.getKey(), "Cookie")) {
                cookies.addAll(field.getValue());
            }
        }
        cookies.addAll(fields.all("Cookie"));
        if (!cookies.isEmpty()) {
            fields.set("Cookie", String.join("; ", cookies));
        }
    }
}
