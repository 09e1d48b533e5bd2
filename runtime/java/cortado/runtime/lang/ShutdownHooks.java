package cortado.runtime.lang;

import cortado.runtime.link.RunTimeOnly;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The shutdown hooks. Without threads, they run one after another in the order in which they were added. */
public final class ShutdownHooks {
    /** Null until there is one, so that other programs link none of this. */
    private static List<Thread> hooks;

    private static boolean isShuttingDown;

    private ShutdownHooks() {}

    @RunTimeOnly
    public static void add(Thread hook) {
        requireRunning();
        if (hook.isAlive()) {
            throw new IllegalArgumentException("Hook already running");
        }
        hooks = hooks == null ? new ArrayList<>() : hooks;
        if (hooks.contains(hook)) {
            throw new IllegalArgumentException("Hook previously registered");
        }
        hooks.add(hook);
    }

    @RunTimeOnly
    static boolean remove(Thread hook) {
        requireRunning();
        Objects.requireNonNull(hook);
        return hooks != null && hooks.remove(hook);
    }

    private static void requireRunning() {
        if (isShuttingDown) {
            throw new IllegalStateException("Shutdown in progress");
        }
    }

    @RunTimeOnly
    public static void run() {
        if (hooks != null && !isShuttingDown) {
            isShuttingDown = true;
            runAll(hooks);
        }
        ExitActions.run();
    }

    private static void runAll(List<Thread> all) {
        for (Thread hook : all) {
            ThreadPatch.runInPlace(hook);
        }
    }
}
