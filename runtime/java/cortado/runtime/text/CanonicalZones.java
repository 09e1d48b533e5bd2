package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.util.ZonePatches.Regions;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * CLDR's map from the other names of a time zone to its own. Most of those are short IDs like {@code gblon}, which only
 * a locale's extension {@code tz} uses, so they wait for a sign of that.
 */
final class CanonicalZones {
    private static final int LONGEST_SHORT_ID = 8;

    @Cache
    private static boolean knowsShortIds;

    /** Sorted. */
    private final String[] names;

    private final String[] zones;

    private CanonicalZones(Map<String, String> sorted) {
        names = sorted.keySet().toArray(new String[0]);
        zones = sorted.values().toArray(new String[0]);
    }

    @Fold
    private static CanonicalZones table(boolean ofShortIds) {
        Map<String, String> sorted = new TreeMap<>();
        new MetaInfo().tzCanonicalIDs().forEach((name, zone) -> {
            if (isShortId(name) == ofShortIds) {
                sorted.put(Regions.shared(name), Regions.shared(zone));
            }
        });
        return new CanonicalZones(sorted);
    }

    /** A character for each, with the low bits of its hash code. */
    @Fold
    private static String hashesOfShortIds() {
        String[] ids = table(true).names;
        char[] hashes = new char[ids.length];
        for (int i = 0; i < ids.length; i++) {
            hashes[i] = (char) ids[i].hashCode();
        }
        return new String(hashes);
    }

    private static boolean isShortId(String name) {
        boolean isShort = !name.isEmpty() && name.length() <= LONGEST_SHORT_ID;
        return isShort && name.charAt(0) >= 'a' && name.charAt(0) <= 'z';
    }

    private String get(String name) {
        int index = Arrays.binarySearch(names, name);
        return index < 0 ? null : zones[index];
    }

    private static String find(String name) {
        if (!isShortId(name)) {
            return table(false).get(name);
        }
        // A program may give such a name to a zone of its own.
        if (hashesOfShortIds().indexOf((char) name.hashCode()) < 0) {
            return null;
        }
        Features.require(knowsShortIds, "short IDs of zones were not linked; build with -D cortado.link=u-tz");
        return table(true).get(name);
    }

    @ForEachConstant(value = "knowsShortIds", skipsJdk = true, isGuess = false, containing = "tz")
    static void linkIfNamed(String literal) {
        knowsShortIds |= literal.equals("tz") || literal.startsWith("tz-") || Features.has(literal, "-tz");
    }

    @Patch("sun/util/cldr/CLDRLocaleProviderAdapter")
    static final class AdapterPatch {
        @Replace
        Optional<String> canonicalTZID(String name) {
            return Stage.isBuildTime() ? lookUp(name) : Optional.ofNullable(name == null ? null : find(name));
        }

        @Original("canonicalTZID")
        private native Optional<String> lookUp(String name);
    }

    @Patch("sun/util/cldr/CLDRBaseLocaleDataMetaInfo")
    static final class MetaInfo {
        @Alias
        MetaInfo() {}

        @Alias
        native Map<String, String> tzCanonicalIDs();
    }
}
