package cortado.runtime.lang;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.loader.BuiltInLoader;

/** Makes the first thread. The constructor cannot, since it asks for the current one. */
@Patch("java/lang/Thread")
final class MainThread extends ThreadState {
    @Alias
    private String name;

    @Alias
    private ClassLoader contextClassLoader;

    @Alias
    @Jdk(until = 18)
    private ThreadGroup group;

    @Alias
    @Jdk(until = 18)
    private int priority;

    @Alias
    @Jdk(until = 18)
    private Object blockerLock;

    @Alias
    @Jdk(since = 19)
    private Object interruptLock;

    @Alias
    @Jdk(since = 20)
    private Object scopedValueBindings;

    static Thread createMain() {
        MainThread thread = BuildTimeObjects.allocate(MainThread.class);
        thread.name = "main";
        thread.contextClassLoader = BuiltInLoader.application();
        // From JDK 24 on, HotSpot has given two numbers away by then.
        thread.tid = Release.feature() < 24 ? 1 : 3;
        thread.adopt(new ThreadGroup((ThreadGroup) (Object) new Group(), "main"));
        thread.setAlive(true);
        thread.joinGroup();
        return thread.asThread();
    }

    private void adopt(ThreadGroup mainGroup) {
        if (Release.feature() < 19) {
            group = mainGroup;
            priority = Thread.NORM_PRIORITY;
            blockerLock = new Object();
        } else {
            holder = new FieldHolder(mainGroup, null, 0, Thread.NORM_PRIORITY, false);
            interruptLock = new Object();
            scopedValueBindings = Thread.class;
        }
    }
}
