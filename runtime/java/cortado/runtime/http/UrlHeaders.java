package cortado.runtime.http;

import cortado.runtime.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The head of a response as {@code HttpURLConnection} shows it: the status line is the first field, with no name. */
final class UrlHeaders {
    /** For a host that does not tell the server's own. These are the ones of RFC 9110 and RFC 6585. */
    private static final String REASONS = "|200 OK|201 Created|202 Accepted|203 Non-Authoritative Information"
            + "|204 No Content|205 Reset Content|206 Partial Content|300 Multiple Choices|301 Moved Permanently"
            + "|302 Found|303 See Other|304 Not Modified|307 Temporary Redirect|308 Permanent Redirect|400 Bad Request"
            + "|401 Unauthorized|402 Payment Required|403 Forbidden|404 Not Found|405 Method Not Allowed"
            + "|406 Not Acceptable|407 Proxy Authentication Required|408 Request Timeout|409 Conflict|410 Gone"
            + "|411 Length Required|412 Precondition Failed|413 Content Too Large|414 URI Too Long"
            + "|415 Unsupported Media Type|416 Range Not Satisfiable|417 Expectation Failed|422 Unprocessable Content"
            + "|429 Too Many Requests|500 Internal Server Error|501 Not Implemented|502 Bad Gateway"
            + "|503 Service Unavailable|504 Gateway Timeout|505 HTTP Version Not Supported|";

    private final Fields fields;
    private final String statusLine;

    /** The head is null if the request has failed. */
    UrlHeaders(ResponseHead head) {
        fields = head == null ? new Fields() : head.fields;
        statusLine = head == null ? null : head.statusLine != null ? head.statusLine : standardLine(head.status);
    }

    private static String standardLine(int status) {
        int start = REASONS.indexOf("|" + status) + 1;
        return start == 0 ? "HTTP/1.1 " + status : "HTTP/1.1 " + REASONS.substring(start, REASONS.indexOf('|', start));
    }

    String name(int index) {
        return index > 0 && index <= fields.size() ? fields.name(index - 1) : null;
    }

    String value(int index) {
        return index == 0 ? statusLine : index > 0 && index <= fields.size() ? fields.value(index - 1) : null;
    }

    String last(String name) {
        return name == null ? statusLine : fields.last(name);
    }

    /** Where the host has put all names in lower case, a program can still look them up as the server wrote them. */
    Map<String, List<String>> asMap() {
        boolean hasCapitals = false;
        for (int i = 0; i < fields.size(); i++) {
            hasCapitals |= !Fields.lowerCase(fields.name(i)).equals(fields.name(i));
        }
        Map<String, List<String>> map = hasCapitals ? new HashMap<>() : new TreeMap<>(new ByName());
        if (statusLine != null) {
            map.put(null, new ArrayList<>(List.of(statusLine)));
        }
        return readOnly(fields.groupInto(map));
    }

    static Map<String, List<String>> readOnly(Map<String, List<String>> map) {
        for (Map.Entry<String, List<String>> field : map.entrySet()) {
            if (Release.feature() < 18) {
                Collections.reverse(field.getValue());
            }
            field.setValue(Collections.unmodifiableList(field.getValue()));
        }
        return Collections.unmodifiableMap(map);
    }

    private static final class ByName implements Comparator<String> {
        @Override
        public int compare(String one, String other) {
            return Fields.lowerCase(one == null ? "" : one).compareTo(Fields.lowerCase(other == null ? "" : other));
        }
    }
}
