package cortado.runtime.threads;

import cortado.runtime.link.Import;

/**
 * Holds the frames of suspended methods. Compiled code calls most of this: see {@code crates/opt/src/threads}.
 *
 * <p>A suspending thread saves the frames that are on the engine's stack, innermost first. It goes on with one frame at
 * a time, so a switch costs no more than the calls that the thread has made or left since the last.
 */
final class Frames {
    private static final String COMPILER = "cortado:threads";

    /** Zero, unless a frame is being saved or restored. */
    private static int site;

    /** The values of that frame. */
    private static Cell cells;

    /** The frames that have been saved so far. */
    private static Frame innermost;

    private static Frame outermost;

    /** The outcome of the method that was resumed last. */
    private static long resultBits;

    private static Object resultObject;
    private static Throwable thrown;

    private Frames() {}

    static final class Frame {
        /** Where its method goes on. Site zero is the start of a thread. */
        final int site;

        final Cell cells;
        Frame caller;

        Frame(int site, Cell cells) {
            this.site = site;
            this.cells = cells;
        }
    }

    static final class Cell {
        final long bits;
        final Object object;
        final Cell next;

        Cell(long bits, Object object, Cell next) {
            this.bits = bits;
            this.object = object;
            this.next = next;
        }
    }

    /** Has all callers save their frames, down to {@link #run}. It seems to return when that is called again. */
    @Import(module = COMPILER, name = "suspend")
    static native void suspend();

    /** Goes on with the method that {@link #site} lies in. */
    @Import(module = COMPILER, name = "resume")
    private static native void resume();

    /** Runs a fiber until it suspends or ends. */
    static void run(Fiber fiber) {
        for (Frame frame = fiber.top; frame != null; frame = fiber.top) {
            fiber.top = frame.caller;
            site = frame.site;
            cells = frame.cells;
            try {
                resume();
            } catch (Throwable exception) {
                thrown = exception;
            }
            if (tryCollect(fiber)) {
                return;
            }
        }
        thrown = null;
    }

    /** If methods have just been suspended, puts their frames on top of the fiber's. */
    static boolean tryCollect(Fiber fiber) {
        if (site == 0) {
            return false;
        }
        site = 0;
        if (innermost != null) {
            outermost.caller = fiber.top;
            fiber.top = innermost;
            innermost = null;
            outermost = null;
        }
        return true;
    }

    /** Forgets a switch that will never be finished. */
    static void discard() {
        site = 0;
        cells = null;
        innermost = null;
        outermost = null;
        thrown = null;
    }

    static void saveInt(int value) {
        cells = new Cell(value, null, cells);
    }

    static void saveLong(long value) {
        cells = new Cell(value, null, cells);
    }

    static void saveObject(Object value) {
        cells = new Cell(0, value, cells);
    }

    static void endFrame(int at) {
        // It is that already, but the analysis does not see what compiled code stores.
        site = at;
        Frame frame = new Frame(at, cells);
        cells = null;
        if (outermost == null) {
            innermost = frame;
        } else {
            outermost.caller = frame;
        }
        outermost = frame;
    }

    static int loadInt() {
        return (int) nextCell().bits;
    }

    static long loadLong() {
        return nextCell().bits;
    }

    static Object loadObject() {
        return nextCell().object;
    }

    private static Cell nextCell() {
        Cell cell = cells;
        cells = cell.next;
        return cell;
    }

    static void giveInt(int result) {
        resultBits = result;
    }

    static void giveLong(long result) {
        resultBits = result;
    }

    static void giveObject(Object result) {
        resultObject = result;
    }

    static int takeInt() throws Throwable {
        return (int) takeLong();
    }

    static long takeLong() throws Throwable {
        endRestoring();
        return resultBits;
    }

    static Object takeObject() throws Throwable {
        endRestoring();
        Object result = resultObject;
        resultObject = null;
        return result;
    }

    private static void endRestoring() throws Throwable {
        site = 0;
        Throwable exception = thrown;
        if (exception != null) {
            thrown = null;
            throw exception;
        }
    }
}
