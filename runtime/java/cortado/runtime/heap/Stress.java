package cortado.runtime.heap;

import cortado.runtime.host.Host;
import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;

/**
 * What {@code --stress-heap} adds. Every allocation collects the nursery, and then spoils it, so that a reference which
 * the compiler failed to save or to record is a trap when it is used. Checks of the whole heap, each with a full
 * collection, come as often as keeps the work for one allocation bounded.
 */
@Cold
final class Stress {
    /** How many bytes of checks each allocation pays for. */
    private static final int BYTES_PER_ALLOCATION = 1024;

    /** Makes a class number, a length or an address that is far out of range. */
    private static final int SPOILT = 0x77;

    private static final byte[] COMPLAINT = {'b', 'a', 'd', ' ', 'h', 'e', 'a', 'p', '\n'};

    private static int credit;

    /** The part of the nursery that is in use starts here. */
    private static int start;

    private Stress() {}

    /** Not the same address each time, or a stale reference would seem to be one to the next object. */
    static int nextStart() {
        int half = Spaces.young + (Spaces.youngEnd - Spaces.young >> 1);
        start = Allocator.top >= Spaces.young && Allocator.top < half ? Allocator.top : Spaces.young;
        return start;
    }

    static void spoilNursery() {
        Builtins.fillMemory(start, SPOILT, Allocator.top - start);
    }

    static boolean verifyIfDue() {
        credit += BYTES_PER_ALLOCATION;
        if (credit < Spaces.oldTop - Spaces.base + Builtins.mutableEnd() - Builtins.stackTop()) {
            return false;
        }
        credit = 0;
        Tracer.traceRoots(Tracer.VERIFY);
        Tracer.trace(Tracer.VERIFY, Builtins.objects(), Builtins.mutableEnd());
        Tracer.trace(Tracer.VERIFY, Spaces.base, Spaces.oldTop);
        Tracer.trace(Tracer.VERIFY, start, Allocator.top);
        return true;
    }

    /** A reference must lead to an object, and one from an old object to a young one must have been recorded. */
    static void verify(int slot, int object) {
        boolean isYoung = object >= start && object < Allocator.top;
        boolean isOld = object >= Spaces.base && object < Spaces.oldTop;
        boolean isConstant = object >= Builtins.objects() && object < Memory.base();
        boolean isValid = (object & 7) == 0 && (isYoung || isOld || isConstant)
                && Integer.compareUnsigned(Memory.getInt(object), Builtins.typeCount()) <= 0;
        if (!isValid || isYoung && slot >= Builtins.objects() && slot < Spaces.young && !Bitmap.isSet(slot)) {
            Host.write(2, COMPLAINT, 0, COMPLAINT.length);
            Host.exit(134);
        }
    }
}
