package cortado.runtime.lang;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.threads.Signals;
import java.util.ArrayList;
import java.util.List;

/** What the library itself does at exit, after the program's shutdown hooks. */
public final class ExitActions {
    /** Null until there is one, so that other programs link none of this. */
    private static List<Runnable> actions;

    private static boolean haveRun;

    private ExitActions() {}

    /** Whether the program has ended. The host may still call it back, and an action that is added then never runs. */
    public static boolean haveRun() {
        return haveRun;
    }

    @RunTimeOnly
    public static void add(Runnable action) {
        actions = actions == null ? new ArrayList<>() : actions;
        actions.add(action);
    }

    static void run() {
        haveRun = true;
        while (actions != null && !actions.isEmpty()) {
            actions.remove(0).run();
        }
    }

    @Patch("java/lang/Shutdown")
    static final class ShutdownPatch {
        @Replace
        static void add(int slot, boolean mayBeShuttingDown, Runnable action) {
            ExitActions.add(action);
            Signals.watch();
        }
    }
}
