package cortado.runtime.util;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resources;
import cortado.runtime.packed.ZoneRulesTable;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.time.zone.ZoneRulesException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads the JDK's time-zone data at build time, so that no file is needed at run time. {@code java.time} shares the
 * sorted names and the rules of {@code java.util.TimeZone}, since hash tables of its own would not compress.
 */
public final class ZonePatches {
    private static final String ZONE_DATA = "lib/tzdb.dat";

    private ZonePatches() {}

    /** Works only at build time, where a binary search is slow. */
    public static final class Regions {
        private static final Map<String, String> ALL = new HashMap<>();

        static {
            for (String region : ZoneFile.regions) {
                ALL.put(region, region);
            }
        }

        private Regions() {}

        public static boolean include(String id) {
            return ALL.containsKey(id);
        }

        /** The module's own string for the name of a region, so that it needs no second one. Any other text stays. */
        public static String shared(String text) {
            return ALL.getOrDefault(text, text);
        }
    }

    @Patch("sun/util/calendar/ZoneInfo")
    static final class ZoneInfo {}

    @Patch("sun/util/calendar/ZoneInfoFile")
    static final class ZoneFile {
        @Alias
        static String versionId;

        @Alias
        static String[] regions;

        /** For each region, the index of its rules. */
        @Alias
        private static int[] indices;

        @Alias
        private static byte[][] ruleArray;

        @Alias
        private static Map<String, String> aliases;

        @Alias
        private static Map<String, ZoneInfo> zones;

        @Replace
        @Jdk(since = 21)
        private static void loadTZDB() throws IOException {
            load(Resources.openJdkFile(ZONE_DATA));
        }

        /** The time only decides which zones may skip looking up their offset, and with the epoch none does wrongly. */
        @Redirect("java/lang/System")
        static long currentTimeMillis() {
            return 0;
        }

        @Redirect("java/security/AccessController")
        @Jdk(until = 20)
        static Object doPrivileged(PrivilegedAction<?> loading) throws IOException {
            load(Resources.openJdkFile(ZONE_DATA));
            return null;
        }

        @Alias
        private static native void load(DataInputStream data);

        @Replace
        private static ZoneInfo getZoneInfo0(String id) {
            ZoneInfo zone = zones.get(id);
            String region = aliases.getOrDefault(id, id);
            if (zone == null && has(region)) {
                zone = getZoneInfo(new DataInputStream(new ByteArrayInputStream(rulesOf(region))), region);
                zones.put(id, zone);
            }
            return zone;
        }

        @Alias
        static native ZoneInfo getZoneInfo(DataInput rules, String region);

        @Cache
        static boolean has(String region) {
            return Arrays.binarySearch(regions, region) >= 0;
        }

        /** The serialised rules of a region that exists. */
        @Cache
        static byte[] rulesOf(String region) {
            int index = indices[Arrays.binarySearch(regions, region)];
            return Stage.isBuildTime() ? ruleArray[index] : packedRules().get(index);
        }

        @Fold
        private static ZoneRulesTable packedRules() {
            return new ZoneRulesTable(ruleArray);
        }
    }

    @Patch("java/time/zone/ZoneRulesProvider")
    abstract static class RulesProvider {
        /** The JDK's provider, for as long as it is the only one and nothing has asked for the set of all zones. */
        @Cache
        private static RulesProvider unregistered;

        @Replace
        private static void registerProvider0(RulesProvider provider) {
            if (Stage.isBuildTime() && provider instanceof Database) {
                unregistered = provider;
            } else {
                catchUp();
                register(provider);
            }
        }

        @Original("registerProvider0")
        private static synchronized native void register(RulesProvider provider);

        @Cache
        private static synchronized void catchUp() {
            if (unregistered != null) {
                register(unregistered);
                unregistered = null;
            }
        }

        @Replace
        static Set<String> getAvailableZoneIds() {
            catchUp();
            return registeredIds();
        }

        @Original("getAvailableZoneIds")
        private static native Set<String> registeredIds();

        @Replace
        private static RulesProvider getProvider(String id) {
            RulesProvider only = unregistered;
            if (only != null && !ZoneFile.has(id)) {
                throw new ZoneRulesException("Unknown time-zone ID: ".concat(id));
            }
            return only != null ? only : findRegistered(id);
        }

        @Original("getProvider")
        private static native RulesProvider findRegistered(String id);
    }

    @Patch("java/time/zone/TzdbZoneRulesProvider")
    static final class Database extends RulesProvider {
        @Alias
        private List<String> regionIds;

        @Alias
        private String versionId;

        /** Holds only the rules that have been parsed. */
        @Alias
        private Map<String, Object> regionToRules;

        @Replace
        Database() {
            regionIds = Arrays.asList(ZoneFile.regions);
            versionId = ZoneFile.versionId;
            regionToRules = new ConcurrentHashMap<>();
        }

        @Redirect("java/util/Map")
        static Object get(Map<?, ?> parsed, Object id) {
            Object rules = parsed.get(id);
            return rules == null && ZoneFile.has((String) id) ? ZoneFile.rulesOf((String) id) : rules;
        }
    }
}
