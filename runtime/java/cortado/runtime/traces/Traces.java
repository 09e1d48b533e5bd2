package cortado.runtime.traces;

import cortado.runtime.Target;
import cortado.runtime.lang.ThrowablePatch;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;

/** Chooses where a backtrace comes from. */
@Cold
public final class Traces {
    private static final int NONE = 0;
    private static final int SHADOW = 1;
    private static final int ENGINE = 2;
    private static final int LOADER = 3;

    /** Where exceptions get their frames. The linker sets it. */
    private static int mode;

    /** Whether the user's own code reads the frames of exceptions, so that its results may depend on them. */
    @Cache
    private static boolean isInspected;

    /** Whether any code reads or sets them, other than to report an exception that nothing has caught. */
    @Cache
    private static boolean hasReaders;

    private static boolean hasWarned;

    private Traces() {}

    /** Null if exceptions have no frames in this module. */
    public static Backtrace of(Throwable exception) {
        if (mode == LOADER) {
            return LoaderBacktrace.capture(exception, !isInspected);
        }
        if (mode == NONE && (!isInspected || Target.isJavaScript)) {
            return null;
        }
        if (mode != ENGINE) {
            ShadowStack.includeFaults();
        }
        return ofCallers();
    }

    /** Works on every host. It costs each method that can reach it a shadow stack, except under {@code cortado run}. */
    @RunTimeOnly
    public static Backtrace ofCallers() {
        return new EmbeddedBacktrace(withSavedFrames(mode == ENGINE ? EngineStack.offsets() : ShadowStack.frames()));
    }

    /** The backtrace of a thread that is not running, from the keys of its saved frames. Null if there is none. */
    public static Backtrace ofSavedFrames(int[] keys) {
        return mode == LOADER ? LoaderBacktrace.of(keys) : mode == NONE ? null : new EmbeddedBacktrace(keys);
    }

    /** The same, for a program that asks for it. */
    public static Backtrace ofOtherThread(int[] keys) {
        return mode == LOADER ? LoaderBacktrace.of(keys) : new EmbeddedBacktrace(keys);
    }

    /** Adds the frames of defined classes to the backtrace of another thread, in a program that can define some. */
    @Inline
    public static Backtrace withInterpretedFrames(Backtrace compiled, Thread thread) {
        return compiled;
    }

    /** Whether stack traces may be needed as elements. If not, the program is spared the code for them. */
    public static boolean areRead() {
        return hasReaders || mode == SHADOW || mode == ENGINE;
    }

    static boolean keysAreOffsets() {
        return mode == ENGINE;
    }

    /** Adds the keys of the current thread's frames that are not on the engine's stack. {@code keys} may be null. */
    static int[] withSavedFrames(int[] keys) {
        return keys;
    }

    /** The compiler calls this on each exception that is made only to learn the callers. */
    @RunTimeOnly
    static void recordCallers(Throwable probe) {
        if (hasReaders) {
            ThrowablePatch.setBacktrace(probe, ofCallers());
        }
    }

    /** The compiler calls this where the user's code reads the frames of any other exception. */
    @Fold
    static void noteInspection() {
        isInspected = true;
    }

    @Fold
    public static void noteReader() {
        hasReaders = true;
    }

    /** Says once why an exception's frames are missing, if that is so in the whole module. */
    public static void explainAbsence() {
        if (mode == NONE && (!isInspected || Target.isJavaScript) && !hasWarned) {
            hasWarned = true;
            System.err.println("warning: an exception has no stack trace: this module records none; build with -g");
        }
    }
}
