package cortado.runtime.jrt;

import cortado.runtime.NotLinked;
import cortado.runtime.Release;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.RunTimeOnly;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of the JDK's image that the compiler has packed into the module. There is one only if the program has a
 * literal that starts with {@code jrt:}. It has all folders, and the listings and files that such literals name.
 */
public final class JdkImage {
    @Cache
    private static boolean isLinked;

    /** By {@link Folder#fullPath}, each after its parent. Null until first use. */
    private static Map<String, Folder> folders;

    /** By {@link Folder#path}, the folders of all modules. Null until first use. */
    private static Map<String, List<Folder>> namesakes;

    private JdkImage() {}

    @ForEachConstant(value = "isLinked", isGuess = false, containing = "jrt:")
    static void link(String literal) {
        if (literal.startsWith("jrt:")) {
            isLinked = true;
        }
    }

    public static boolean isLinked() {
        return isLinked;
    }

    /** Null if the module has no such file. */
    public static byte[] read(String module, String path) {
        return exists(module, path) ? folderOf(module, path).packedFile(nameOf(path)).contents() : null;
    }

    public static boolean exists(String module, String path) {
        if (!isLinked && hasModule(module)) {
            throw mayHave(module, path);
        }
        Folder folder = isLinked ? folderOf(module, path) : null;
        return folder != null && folder.file(nameOf(path)) != null;
    }

    /** Works without an image too. */
    static boolean hasModule(String name) {
        return NotLinked.isAmong(moduleHashes(), name);
    }

    @Fold
    private static int[] moduleHashes() {
        return NotLinked.hashesOf(Arrays.asList(Release.modules()));
    }

    private static Folder folderOf(String module, String path) {
        int slash = path.lastIndexOf('/');
        return folders().get(slash < 0 ? module : module + "/" + path.substring(0, slash));
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /**
     * The module that has a file at this path in one of its packages, or null. Unless {@code mustKnow} is set, a file
     * that is not packed counts as absent.
     */
    public static String moduleOf(String path, boolean mustKnow) {
        int end = path.lastIndexOf('/') + 1;
        List<Folder> candidates = end == 0 ? null : namesakes().get(path.substring(0, end));
        for (int i = 0; candidates != null && i < candidates.size(); i++) {
            Folder folder = candidates.get(i);
            Entry file = mustKnow || folder.isListed() ? folder.file(path.substring(end)) : null;
            if (file != null && (mustKnow || file.isPacked())) {
                return folder.module;
            }
        }
        return null;
    }

    @RunTimeOnly
    static Map<String, Folder> folders() {
        return folders = folders != null ? folders : unpack();
    }

    @RunTimeOnly
    static Map<String, List<Folder>> namesakes() {
        if (namesakes == null) {
            Map<String, List<Folder>> byPath = new HashMap<>();
            for (Folder folder : folders().values()) {
                byPath.putIfAbsent(folder.path, new ArrayList<>());
                byPath.get(folder.path).add(folder);
            }
            namesakes = byPath;
        }
        return namesakes;
    }

    /** The compiler packs the image only if the program reaches this method. */
    private static Map<String, Folder> unpack() {
        Map<String, Folder> all = new LinkedHashMap<>();
        for (Entry listing : Entry.tree().lines()) {
            Folder folder = new Folder(listing);
            all.put(listing.name, folder);
            if (!folder.path.isEmpty()) {
                all.get(listing.name.substring(0, listing.name.lastIndexOf('/'))).children.add(folder);
            }
        }
        return all;
    }

    public static LinkageError has(String module, String path) {
        return miss("the JDK's file ", module, path);
    }

    /** For a file whose folder is not listed. */
    public static LinkageError mayHave(String module, String path) {
        return miss("the folder that may hold the JDK's file ", module, path);
    }

    static LinkageError unlisted(String module, String folder) {
        return miss("the listing of the JDK's folder ", module, folder);
    }

    @Cold
    private static LinkageError miss(String subject, String module, String path) {
        return NotLinked.error(subject + module + "/" + path + " was not linked; build with --jdk-classes " + module);
    }
}
