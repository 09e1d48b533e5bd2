package cortado.runtime.threads;

import cortado.runtime.heap.Heap;
import cortado.runtime.host.Memory;
import cortado.runtime.link.Import;

/**
 * Holds the frames of suspended methods. Compiled code calls most of this: see {@code function/frames.rs} in the back
 * end.
 *
 * <p>A suspending thread saves the frames that are on the engine's stack, innermost first. It goes on with one frame at
 * a time, so a switch costs no more than the calls that the thread has made or left since the last.
 */
final class Frames {
    private static final String COMPILER = "cortado:threads";

    /** The bits of a frame's key that tell the sites of its method apart. */
    private static final int SITE_BITS = 11;

    /** Zero, unless a frame is being saved or restored. In the latter case it is the number of the frame's method. */
    private static int switching;

    /** Counts down at each site that the method passes meanwhile: from zero if it saves, and to zero if it restores. */
    private static int countdown;

    /** The values of that frame. */
    private static Cell cells;

    /** With the linear heap, the address at which the roots of the frame that is being saved start. */
    private static int firstRoot;

    /** The frames that have been saved so far. */
    private static Frame innermost;

    private static Frame outermost;

    /** The outcome of the method that was resumed last. */
    private static long resultBits;

    private static Object resultObject;
    private static Throwable thrown;

    private Frames() {}

    static final class Frame {
        /** The number of its method. Zero stands for the start of a thread. */
        final int method;

        /** The site at which that method goes on, counting from one. */
        final int site;

        final Cell cells;
        Frame caller;

        Frame(int method, int site, Cell cells) {
            this.method = method;
            this.site = site;
            this.cells = cells;
        }

        /** Identifies the site in the table for stack traces, which lists only the sites that fit. */
        int key() {
            return ~(method << SITE_BITS | (site >> SITE_BITS == 0 ? site : 0));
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

    /** Calls the method whose number is {@link #switching}. */
    @Import(module = COMPILER, name = "resume")
    private static native void resume();

    /** Runs a fiber until it suspends or ends. */
    static void run(Fiber fiber) {
        for (Frame frame = fiber.top; frame != null; frame = fiber.top) {
            fiber.top = frame.caller;
            switching = frame.method;
            countdown = frame.site;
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
        if (switching == 0) {
            return false;
        }
        switching = 0;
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
        switching = 0;
        countdown = 0;
        cells = null;
        innermost = null;
        outermost = null;
        thrown = null;
    }

    /** What {@link #suspend} does. */
    static void startSaving() {
        switching = 1;
        if (Heap.isLinear()) {
            firstRoot = Heap.lastRoot();
        }
    }

    /** Whether a method is to skip to its next site. If not, it goes on here, and gets what its callee threw. */
    static boolean skips() throws Throwable {
        if (--countdown != 0) {
            return true;
        }
        switching = 0;
        Throwable exception = thrown;
        if (exception != null) {
            thrown = null;
            throw exception;
        }
        return false;
    }

    /** Saves a frame's part of the linear heap's root stack, which ends where its caller's part starts. */
    static void saveRoots(int end) {
        if (Heap.isLinear()) {
            for (int address = firstRoot; address < end; address += Integer.BYTES) {
                saveObject(Heap.rootAt(address));
            }
            saveInt(end - firstRoot);
            firstRoot = end;
        }
    }

    /** It must not allocate, since the collector does not see these roots until the method has made its next call. */
    static void loadRoots(int end) {
        if (Heap.isLinear()) {
            int start = end - loadInt();
            for (int address = end - Integer.BYTES; address >= start; address -= Integer.BYTES) {
                Memory.putInt(address, Heap.addressOf(loadObject()));
            }
        }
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

    /** Ends the frame of a method that has skipped to the end of its sites. */
    static void endFrame(int sites, int method) {
        Frame frame = new Frame(method, sites + 1 + countdown, cells);
        countdown = 0;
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

    /** With the linear heap the caller takes the address as an int. Nothing allocates until then, so that holds. */
    static void giveObject(Object result) {
        if (Heap.isLinear()) {
            resultBits = Heap.addressOf(result);
        } else {
            resultObject = result;
        }
    }

    static int takeInt() {
        return (int) resultBits;
    }

    static long takeLong() {
        return resultBits;
    }

    static Object takeObject() {
        Object result = resultObject;
        resultObject = null;
        return result;
    }
}
