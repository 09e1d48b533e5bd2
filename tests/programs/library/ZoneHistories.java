// All rules of all time zones, since the module has them in a form of its own.
import java.time.*;
import java.time.zone.*;
import java.util.*;

public class ZoneHistories {
    static final class OneZone extends ZoneRulesProvider {
        final String id;

        OneZone(String id) { this.id = id; }

        @Override protected Set<String> provideZoneIds() { return Set.of(id); }

        @Override protected ZoneRules provideRules(String zone, boolean forCaching) { return ZoneOffset.ofHours(5).getRules(); }

        @Override protected NavigableMap<String, ZoneRules> provideVersions(String zone) { return new TreeMap<>(); }
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (ZoneRulesException e) {
            System.out.println(e.getMessage().split(",")[0]);
        }
    }

    public static void main(String[] args) {
        attempt(() -> ZoneId.of("Mars/Olympus" + args.length));
        long history = 0;
        long offsets = 0;
        long names = 0;
        for (String id : TimeZone.getAvailableIDs()) {
            if (ZoneId.SHORT_IDS.containsKey(id)) continue;
            ZoneRules rules = ZoneId.of(id).getRules();
            for (ZoneOffsetTransition change : rules.getTransitions()) {
                history = history * 31 + change.hashCode() + rules.getStandardOffset(change.getInstant()).hashCode();
            }
            history = history * 31 + rules.getTransitionRules().toString().hashCode();
            TimeZone zone = TimeZone.getTimeZone(id);
            for (long day = -30_000; day < 30_000; day += 997) offsets = offsets * 31 + zone.getOffset(day * 86_400_000);
            names = names * 31 + (zone.getDisplayName(false, TimeZone.LONG) + zone.getDisplayName(false, TimeZone.SHORT)).hashCode();
        }
        System.out.println(history + " " + offsets + " " + names);
        System.out.println(ZoneRulesProvider.getVersions("Europe/Paris").keySet());

        attempt(() -> ZoneRulesProvider.registerProvider(new OneZone("Mars/Olympus")));
        System.out.println(ZoneId.of("Mars/Olympus").getRules() + " " + ZoneId.of("Asia/Tokyo").getRules());
        System.out.println(List.copyOf(ZoneId.getAvailableZoneIds()).hashCode());
        attempt(() -> ZoneRulesProvider.registerProvider(new OneZone("Europe/Paris")));
    }
}
