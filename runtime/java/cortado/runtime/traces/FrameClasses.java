package cortado.runtime.traces;

import cortado.runtime.link.Cold;
import java.util.HashMap;
import java.util.Map;

/** Finds the class of a frame. */
@Cold
final class FrameClasses {
    /** The compiler lists each class that has a method with frames, if the program reads this. */
    private static Class<?>[] linked;

    private static Map<String, Class<?>> byName;

    private FrameClasses() {}

    static Class<?> of(StackTraceElement frame) {
        if (byName == null) {
            Map<String, Class<?>> classes = new HashMap<>();
            for (Class<?> type : linked) {
                classes.put(type.getName(), type);
            }
            byName = classes;
        }
        return byName.get(frame.getClassName());
    }
}
