package cortado.runtime.text;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Classes;
import cortado.runtime.loader.Services;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.spi.CharsetProvider;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds charsets by name. A constant name links just its own. At run time there are the Unicode encodings, the common
 * single-byte ones, and those that the program's literals name.
 */
public final class Charsets {
    private static final String[] COMMON = {"us-ascii", "utf-", "iso-8859-", "windows-125", "koi8-", "ibm437"};
    private static final Table<String, Charset> LINKED = new Table<>();

    private Charsets() {}

    private static final class Standard {
        static final StandardProvider PROVIDER = new StandardProvider();
    }

    private static final class Extended {
        static final Class<?> TYPE = Classes.find("sun.nio.cs.ext.ExtendedCharsets");
        static final CharsetProvider PROVIDER =
                TYPE == null ? null : (CharsetProvider) BuildTimeObjects.instantiate(TYPE);
    }

    private static final class Names {
        /** All names and aliases, in lower case. */
        static final Set<String> ALL = collect();

        static final int[] HASHES = NotLinked.hashesOf(ALL);

        private static Set<String> collect() {
            Set<String> names = new HashSet<>(Standard.PROVIDER.classMap().keySet());
            names.addAll(Standard.PROVIDER.aliasMap().keySet());
            if ((Object) Extended.PROVIDER instanceof ExtendedProvider extended) {
                extended.classMap.keySet().forEach(name -> names.add(Ascii.lowerCase(name)));
                extended.aliasMap.keySet().forEach(name -> names.add(Ascii.lowerCase(name)));
            }
            return names;
        }
    }

    /** Null if there is none. */
    static Charset find(String name) {
        Charset charset = findIfLinked(name);
        if (charset == null && !Stage.isBuildTime() && NotLinked.isAmong(Names.HASHES, Ascii.lowerCase(name))) {
            throw NotLinked.error(
                    "the charset " + name + " exists but was not linked; build with -D cortado.link=all-charsets");
        }
        return charset;
    }

    /** Null also for one that exists but is not linked. */
    public static Charset findIfLinked(String name) {
        if (Stage.isBuildTime()) {
            return load(name);
        }
        linkCommon();
        return LINKED.get(Ascii.lowerCase(name));
    }

    @Cache
    private static Charset load(String name) {
        Charset charset = Standard.PROVIDER.charsetForName(name);
        return charset != null || Extended.PROVIDER == null ? charset : Extended.PROVIDER.charsetForName(name);
    }

    @Fold
    private static void linkCommon() {
        for (String name : Standard.PROVIDER.classMap().keySet()) {
            for (String prefix : COMMON) {
                if (name.startsWith(prefix)) {
                    link(name);
                }
            }
        }
    }

    @ForEachConstant(value = "LINKED", skipsJdk = true)
    static void link(String literal) {
        Charset charset = literal.length() < 64 && Names.ALL.contains(Ascii.lowerCase(literal)) ? load(literal) : null;
        if (charset != null && LINKED.get(Ascii.lowerCase(charset.name())) == null) {
            LINKED.add(Ascii.lowerCase(charset.name()), charset);
            charset.aliases().forEach(alias -> LINKED.add(Ascii.lowerCase(alias), charset));
        }
    }

    @ForEachConstant(value = "LINKED", skipsJdk = true, containing = "all-charsets")
    static void linkAllOnRequest(String literal) {
        if (literal.equals("all-charsets")) {
            linkAll();
        }
    }

    @Fold
    static Charset[] linkAll() {
        Set<Charset> all = new LinkedHashSet<>();
        for (String name : Names.ALL) {
            if (LINKED.get(name) == null) {
                link(name);
            }
            all.add(LINKED.get(name));
        }
        all.remove(null);
        return all.toArray(new Charset[0]);
    }

    /** What one of the providers that the class path declares has under this name, or null. */
    @RunTimeOnly
    private static Charset findProvided(String name) {
        for (CharsetProvider provider : Services.ofClassPath(CharsetProvider.class)) {
            Charset charset = provider.charsetForName(name);
            if (charset != null) {
                return charset;
            }
        }
        return null;
    }

    @RunTimeOnly
    private static void addProvided(Map<String, Charset> all) {
        for (CharsetProvider provider : Services.ofClassPath(CharsetProvider.class)) {
            provider.charsets().forEachRemaining(charset -> all.putIfAbsent(charset.name(), charset));
        }
    }

    @Patch("sun/nio/cs/StandardCharsets")
    static final class StandardProvider {
        @Alias
        StandardProvider() {}

        @Alias
        native Charset charsetForName(String name);

        @Alias
        native Map<String, String> classMap();

        @Alias
        native Map<String, String> aliasMap();
    }

    @Patch("sun/nio/cs/ext/AbstractCharsetProvider")
    static final class ExtendedProvider {
        @Alias
        Map<String, String> classMap;

        @Alias
        Map<String, String> aliasMap;
    }

    @Patch("java/nio/charset/Charset")
    static final class CharsetPatch {
        @Replace
        @Fold
        private static Charset lookup(String name) {
            if (name == null) {
                throw new IllegalArgumentException("Null charset name");
            }
            checkName(name);
            Charset charset = find(name);
            return charset == null && Services.areDeclared(CharsetProvider.class) ? findProvided(name) : charset;
        }

        @Alias
        private static native void checkName(String name);

        @Alias
        @Inline
        static native Charset forName(String name);

        @Alias
        @Inline
        @Jdk(since = 18)
        static native Charset forName(String name, Charset fallback);

        @Alias
        @Inline
        static native boolean isSupported(String name);

        @Replace
        @Fold
        static Charset defaultCharset() {
            Charset charset = find(SystemProperties.initial("file.encoding"));
            return charset != null ? charset : StandardCharsets.UTF_8;
        }

        @Replace
        static SortedMap<String, Charset> availableCharsets() {
            SortedMap<String, Charset> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (Charset charset : linkAll()) {
                all.put(charset.name(), charset);
            }
            if (Services.areDeclared(CharsetProvider.class)) {
                addProvided(all);
            }
            return Collections.unmodifiableSortedMap(all);
        }
    }
}
