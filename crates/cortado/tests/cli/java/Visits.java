import java.util.prefs.Preferences;

/** Counts its runs in the user's preferences, and flushes them only if it has an argument. */
public class Visits {
    public static void main(String[] args) throws Exception {
        System.out.println(visit());
        if (args.length > 0) {
            Preferences.userRoot().flush();
        }
    }

    public static int visit() {
        Preferences node = Preferences.userRoot().node("visits");
        node.putInt("count", node.getInt("count", 0) + 1);
        return node.getInt("count", 0);
    }
}
