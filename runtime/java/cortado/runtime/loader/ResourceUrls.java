package cortado.runtime.loader;

import cortado.runtime.Stage;
import cortado.runtime.host.ProgramFolder;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The URLs of resources. Each element of the class path appears as a JAR, as in
 * {@code jar:file:/cortado-resources/1.jar!/a/b.txt}, since that is a form which libraries know how to scan. The
 * JDK's resources have {@code jrt:} URLs, as on a JVM.
 */
final class ResourceUrls {
    private static final String ARCHIVES = ProgramFolder.PATH + "/";
    private static final String SUFFIX = ".jar";

    /** Whether the program has asked for a resource's URL. If it cannot, the code that opens one is not linked. */
    @Cache
    static boolean areInUse;

    private ResourceUrls() {}

    @ForEachConstant(value = "areInUse", skipsJdk = true, isGuess = false, containing = "java.class.path")
    static void findProperty(String literal) {
        areInUse |= literal.equals("java.class.path");
    }

    @Inline
    static List<URL> of(String name, boolean seesApplication) {
        return of(locate(Objects.requireNonNull(name)), seesApplication);
    }

    @Inline
    static URL first(String name, boolean seesApplication) {
        List<URL> urls = of(name, seesApplication);
        return urls.isEmpty() ? null : urls.get(0);
    }

    private static List<URL> of(String[] files, boolean seesApplication) {
        List<URL> urls = new ArrayList<>();
        try {
            for (String file : files) {
                if (file.startsWith("/")) {
                    urls.add(new URL("jrt", "", -1, file, new JrtConnection.Handler()));
                } else if (seesApplication) {
                    urls.add(new URL("jar", "", -1, file, (URLStreamHandler) (Object) new Handler()));
                }
            }
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
        return urls;
    }

    /** The part after the scheme of the URL of each resource that has this name. */
    @Fold
    private static String[] locate(String name) {
        areInUse = true;
        String path = Resources.normalize(name);
        if (Stage.isBuildTime()) {
            Resources.linkConstant(path);
        }
        int[] places = placesOf(path);
        String[] files = new String[places.length];
        for (int i = 0; i < places.length; i++) {
            files[i] = places[i] == Resource.JDK
                    ? Escapes.encodePath("/" + Resources.findIn(Resource.JDK, path).module + "/" + path, false)
                    : fileOf(places[i], path);
        }
        return files;
    }

    /** The places that have a file or folder at this path. */
    static int[] placesOf(String path) {
        int[] places = Stage.isBuildTime() ? null : Packages.placesOfFolder(Resources.withoutSlash(path));
        if (places == null) {
            Resource[] copies = Resources.findAll(path);
            places = new int[copies.length];
            for (int i = 0; i < copies.length; i++) {
                places[i] = copies[i].place;
            }
        }
        return places;
    }

    /** The path that the JAR of a place appears to have. There is no such file. */
    static String archiveOf(int place) {
        return ProgramFolder.archiveOf(place);
    }

    static String fileOf(int place, String path) {
        return "file:" + archiveOf(place) + "!/" + Escapes.encodePath(path, false);
    }

    /** The place that the part after {@code jar:} of a URL names, or -1 if that is not a resource's URL. */
    static int placeIn(String file) {
        int start = file.indexOf(ARCHIVES) + ARCHIVES.length();
        int end = start;
        while (end < file.length() && end < start + 9 && file.charAt(end) >= '0' && file.charAt(end) <= '9') {
            end++;
        }
        boolean isOurs = file.startsWith("file:" + ARCHIVES) || file.startsWith("file://" + ARCHIVES);
        return isOurs && end > start && file.startsWith(SUFFIX, end) ? Integer.parseInt(file, start, end, 10) : -1;
    }

    /** It compares URLs without the parser, which a program that only reads a resource does not need. */
    private static final class Handler extends UrlPatch.OfJars {
        @Override
        protected boolean sameFile(URL one, URL other) {
            return other.getProtocol().equals("jar") && one.getFile().equals(other.getFile());
        }
    }

    @Patch("sun/net/www/ParseUtil")
    static final class Escapes {
        @Alias
        static native String encodePath(String path, boolean usesFileSeparator);

        @Alias
        static native String decode(String escaped);
    }
}
