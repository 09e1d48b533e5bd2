package cortado.runtime.loader;

/** A file or folder of the JDK or of one element of the class path. */
final class Resource {
    /** The {@link #place} of the JDK's resources. The elements of the class path count from 1. */
    static final int JDK = 0;

    final int place;

    /** Null outside the JDK. */
    final String module;

    final String path;
    final boolean isFolder;

    /** For a folder, what a JVM reads from it: a line for each name, or nothing if the folder is in a JAR. */
    final byte[] contents;

    Resource(int place, String path, boolean isFolder, byte[] contents) {
        this(place, null, path, isFolder, contents);
    }

    Resource(String module, String path, byte[] contents) {
        this(JDK, module, path, false, contents);
    }

    private Resource(int place, String module, String path, boolean isFolder, byte[] contents) {
        this.place = place;
        this.module = module;
        this.path = path;
        this.isFolder = isFolder;
        this.contents = contents;
    }
}
