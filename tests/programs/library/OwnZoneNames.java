// Zones whose names look like CLDR's short IDs, but are the program's own.
import java.text.SimpleDateFormat;
import java.util.*;

public class OwnZoneNames {
    public static void main(String[] args) {
        SimpleDateFormat format = new SimpleDateFormat("HH z zzzz", Locale.US);
        for (String id : new String[] {"custom", "local", "myZone"}) {
            format.setTimeZone(new SimpleTimeZone(3_600_000, id));
            System.out.println(format.format(new Date(0)) + " " + format.getTimeZone().getDisplayName(Locale.US));
        }
    }
}
