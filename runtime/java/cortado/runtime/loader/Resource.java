package cortado.runtime.loader;

import cortado.runtime.Features;
import cortado.runtime.Stage;
import cortado.runtime.link.BuildTime;
import cortado.runtime.text.TypedMessages;
import cortado.runtime.zip.PackedData;
import java.nio.charset.StandardCharsets;

/** A file or folder of the JDK or of one element of the class path. */
public final class Resource {
    /** The {@link #place} of the JDK's resources. The elements of the class path count from 1. */
    static final int JDK = 0;

    /** The compiler's {@code packed_resources.rs} moves a linked file of this size or more to the packed data. */
    private static final int PACKED_SIZE = 128 << 10;

    /** A longer file is data, and searching it would slow the build. */
    private static final int LONGEST_TEXT = 64 << 10;

    final int place;

    /** Null outside the JDK. */
    final String module;

    final String path;
    final boolean isFolder;

    final int size;

    /** When an entry of a JAR was last changed, in the format of MS-DOS; otherwise 0. */
    int dosTime;

    /** The same in seconds since 1970, which some JARs have too. */
    int unixTime;

    boolean hasUnixTime;

    private final boolean isPacked;

    /** The contents. For a packed file at run time, where the packed data has them. */
    private final byte[] bytes;

    /** A file of the JDK that has been read at run time. */
    Resource(String module, String path, byte[] contents) {
        this(JDK, module, path, false, contents, false);
    }

    private Resource(int place, String module, String path, boolean isFolder, byte[] contents, boolean isPacked) {
        this.place = place;
        this.module = module;
        this.path = path;
        this.isFolder = isFolder;
        this.size = contents.length;
        this.isPacked = isPacked;
        this.bytes = contents;
    }

    /** {@code contents} must be the array that the compiler has made for the file, and nothing else may keep it. */
    static Resource linked(int place, String module, String path, boolean isFolder, byte[] contents) {
        Resource resource = new Resource(place, module, path, isFolder, contents, contents.length >= PACKED_SIZE);
        if (place != JDK) {
            int[] times = timesOf(place, path);
            resource.dosTime = times[0];
            resource.hasUnixTime = times.length > 1;
            resource.unixTime = resource.hasUnixTime ? times[1] : 0;
        }
        return resource;
    }

    @BuildTime("resourceTimes")
    private static native int[] timesOf(int place, String path);

    /** For a folder, what a JVM reads from it: a line for each name, or nothing if the folder is in a JAR. */
    byte[] contents() {
        if (Stage.isBuildTime() && path.endsWith(".properties")) {
            // An initialiser may keep the messages, and no hook would see them or the file.
            TypedMessages.findInResource(this);
        }
        if (!isPacked) {
            return bytes;
        }
        return Stage.isBuildTime() ? bytes.clone() : PackedData.readFile(bytes, size);
    }

    /** For hooks: the contents, or nothing if the file is too long to search. */
    byte[] searchable() {
        return size <= LONGEST_TEXT ? bytes : new byte[0];
    }

    /** For hooks that search for ASCII. Empty if the file is binary, or is too long and no bundle. */
    public String text() {
        String text = new String(path.endsWith(".properties") ? bytes : searchable(), StandardCharsets.ISO_8859_1);
        return Features.has(text, "\0") ? "" : text;
    }
}
