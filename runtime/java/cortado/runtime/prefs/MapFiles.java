package cortado.runtime.prefs;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.prefs.InvalidPreferencesFormatException;

/**
 * The {@code prefs.xml} of one node. The JDK's own code for it would link a validating parser and a transformer, which
 * are several times the size of all the rest.
 */
@Patch("java/util/prefs/XmlSupport")
final class MapFiles {
    @Replace
    static void importMap(InputStream in, Map<String, String> entries)
            throws IOException, InvalidPreferencesFormatException {
        new MapReader(in.readAllBytes()).readInto(entries);
    }

    @Replace
    static void exportMap(OutputStream out, Map<String, String> entries) throws IOException {
        StringBuilder text = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n")
                .append("<!DOCTYPE map SYSTEM \"http://java.sun.com/dtd/preferences.dtd\">\n")
                .append("<map MAP_XML_VERSION=\"1.0\"")
                .append(entries.isEmpty() ? "/>\n" : ">\n");
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            escape(entry.getKey(), text.append("  <entry key=\""));
            escape(entry.getValue(), text.append("\" value=\""));
            text.append("\"/>\n");
        }
        out.write(text.append(entries.isEmpty() ? "" : "</map>\n").toString().getBytes(StandardCharsets.UTF_8));
    }

    private static void escape(String value, StringBuilder text) {
        for (int at = 0, point; at < value.length(); at += Character.charCount(point)) {
            point = value.codePointAt(at);
            int named = MapReader.RESERVED.indexOf(point);
            if (named >= 0 && point != '\'') {
                text.append('&').append(MapReader.ENTITIES.get(named)).append(';');
            } else if (point < ' ' || Character.isSurrogate(value.charAt(at))) {
                text.append("&#").append(point).append(';');
            } else {
                text.append((char) point);
            }
        }
    }
}
