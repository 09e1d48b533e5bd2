package cortado.runtime.jrt;

import cortado.runtime.zip.PackedData;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** One line of the archive that the compiler's {@code jdk_archive.rs} describes: a name, and perhaps some contents. */
final class Entry {
    private static final int NOT_PACKED = -1;

    final String name;
    private final PackedData archive;
    private final int start;
    private final int length;

    private Entry(PackedData archive, String name, int start, int length) {
        this.archive = archive;
        this.name = name;
        this.start = start;
        this.length = length;
    }

    /** The entry whose lines are the folders. */
    static Entry tree() {
        PackedData archive = new PackedData();
        return new Entry(archive, "", archive.readInt(0), archive.readInt(Integer.BYTES));
    }

    boolean isPacked() {
        return start != NOT_PACKED;
    }

    int length() {
        return length;
    }

    byte[] contents() {
        return archive.read(start, length);
    }

    /** The entries that the contents list. */
    List<Entry> lines() {
        String text = new String(contents(), StandardCharsets.UTF_8);
        List<Entry> entries = new ArrayList<>();
        for (int from = 0, to; (to = text.indexOf('\n', from)) >= 0; from = to + 1) {
            entries.add(parse(text.substring(from, to)));
        }
        return entries;
    }

    private Entry parse(String line) {
        int first = line.indexOf('\t');
        int second = line.lastIndexOf('\t');
        if (first < 0) {
            return new Entry(archive, line, NOT_PACKED, 0);
        }
        int position = Integer.parseInt(line.substring(first + 1, second));
        return new Entry(archive, line.substring(0, first), position, Integer.parseInt(line.substring(second + 1)));
    }
}
