package cortado.runtime.host;

import java.util.ArrayList;
import java.util.List;

/** The text of paths. A tidy path has no two slashes in a row, and ends in one only if it is the root. */
public final class PathNames {
    private PathNames() {}

    public static String tidy(String path) {
        StringBuilder tidied = new StringBuilder(path.length());
        for (int i = 0; i < path.length(); i++) {
            boolean isLastOfRun = i + 1 < path.length() ? path.charAt(i + 1) != '/' : tidied.length() == 0;
            if (path.charAt(i) != '/' || isLastOfRun) {
                tidied.append(path.charAt(i));
            }
        }
        return tidied.toString();
    }

    public static boolean isAbsolute(String path) {
        return path.startsWith("/");
    }

    public static String resolve(String base, String path) {
        if (base.isEmpty() || isAbsolute(path)) {
            return path;
        }
        return path.isEmpty() ? base : base.equals("/") ? base + path : base + "/" + path;
    }

    /** The names between the slashes of a tidy path. The root and the empty path have none. */
    public static List<String> split(String path) {
        List<String> names = new ArrayList<>();
        for (int start = isAbsolute(path) ? 1 : 0; start < path.length(); ) {
            int end = path.indexOf('/', start);
            end = end < 0 ? path.length() : end;
            names.add(path.substring(start, end));
            start = end + 1;
        }
        return names;
    }

    public static String join(List<String> names, int from, int to) {
        StringBuilder path = new StringBuilder();
        for (int i = from; i < to; i++) {
            path.append(i > from ? "/" : "").append(names.get(i));
        }
        return path.toString();
    }

    /** Takes out each dot, and each pair of dots that has a name to undo. */
    public static String normalize(String path) {
        List<String> kept = new ArrayList<>();
        for (String name : split(path)) {
            if (name.equals("..") && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
                kept.remove(kept.size() - 1);
            } else if (!name.equals(".") && !(name.equals("..") && isAbsolute(path))) {
                kept.add(name);
            }
        }
        return (isAbsolute(path) ? "/" : "") + join(kept, 0, kept.size());
    }

    /** What is left of an absolute path below a folder, or null if it does not start with the folder. */
    static String below(String folder, String path) {
        if (path.equals(folder)) {
            return ".";
        }
        String prefix = folder.equals("/") ? folder : folder + "/";
        return path.startsWith(prefix) ? path.substring(prefix.length()) : null;
    }
}
