package cortado.runtime.loader;

import cortado.runtime.link.BuildTime;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.RunTimeOnly;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The names of all files and folders of the class path. They are linked only into a program that can list them. */
final class ResourceIndex {
    private static final int MAX_GUESSED_BYTES = 2 << 20;

    /** By place, from 1 on: each folder's path, then the names of its files, each ended by NUL. */
    private static final byte[][] ENCODED = read();

    private static final String[][] DECODED = new String[ENCODED.length][];

    private ResourceIndex() {}

    static boolean covers(int place) {
        return place > Resource.JDK && place <= ENCODED.length;
    }

    static int lastPlace() {
        return ENCODED.length;
    }

    /** The paths in a place, sorted. That of a folder ends in a slash. */
    @RunTimeOnly
    static String[] paths(int place) {
        if (!covers(place)) {
            return new String[0];
        }
        if (DECODED[place - 1] == null) {
            String[] paths = decode(place);
            Arrays.sort(paths);
            DECODED[place - 1] = paths;
        }
        return DECODED[place - 1];
    }

    private static String[] decode(int place) {
        String index = new String(ENCODED[place - 1], StandardCharsets.UTF_8);
        List<String> paths = new ArrayList<>();
        String folder = "";
        for (int start = 0, end; (end = index.indexOf(0, start)) >= 0; start = end + 1) {
            String name = index.substring(start, end);
            folder = name.endsWith("/") ? name : folder;
            paths.add(name.endsWith("/") ? name : folder.concat(name));
        }
        return paths.toArray(new String[0]);
    }

    /** The path as {@link #paths} has it, or null if there is no such file or folder. */
    static String find(int place, String path) {
        if (Arrays.binarySearch(paths(place), path) >= 0) {
            return path;
        }
        return Arrays.binarySearch(paths(place), path + "/") >= 0 ? path + "/" : null;
    }

    /** A program that lists a folder of data is likely to read what is below it, at any depth. */
    @ForEachConstant("DECODED")
    static void linkBelow(Resource folder) {
        if (!folder.isFolder || folder.path.isEmpty() || folder.path.equals("META-INF")
                || Packages.placesOfFolder(folder.path) != null) {
            return;
        }
        List<String> below = new ArrayList<>();
        long size = 0;
        for (String path : decode(folder.place)) {
            if (path.startsWith(folder.path + "/") && !path.endsWith("/") && size <= MAX_GUESSED_BYTES) {
                below.add(path);
                size += Resources.find(path).length;
            }
        }
        if (size <= MAX_GUESSED_BYTES) {
            below.forEach(Resources::linkOnGuess);
        }
    }

    @BuildTime("resourceIndexes")
    private static native byte[][] read();
}
