package cortado.runtime.heap;

import cortado.runtime.host.Memory;

/** The first half of a full collection, which sets the bits of all live objects. The nursery must be empty. */
final class Marker {
    /** The objects that are still to be traced lie in the free part of the heap, up to here. */
    private static int top;

    /** The lowest of those for which that had no room. */
    private static int overflow;

    private Marker() {}

    static void markAll() {
        top = Spaces.oldTop;
        overflow = Spaces.oldTop;
        Tracer.traceRoots(Tracer.MARK);
        Tracer.trace(Tracer.MARK, Builtins.objects(), Builtins.mutableEnd());
        drain();
        while (overflow < Spaces.oldTop) {
            int object = overflow;
            overflow = Spaces.oldTop;
            for (; (object = Bitmap.next(object, Spaces.oldTop)) < Spaces.oldTop; object += Types.sizeOf(object)) {
                Tracer.trace(Tracer.MARK, object, object + 1);
                drain();
            }
        }
        Tracer.finishReferences(Tracer.MARK);
    }

    private static void drain() {
        while (top > Spaces.oldTop) {
            top -= 4;
            Tracer.traceObject(Tracer.MARK, Memory.getInt(top));
        }
    }

    static void mark(int object) {
        if (Bitmap.isSet(object)) {
            return;
        }
        Bitmap.set(object, object + Types.sizeOf(object));
        if (top < Spaces.youngEnd) {
            Memory.putInt(top, object);
            top += 4;
        } else {
            overflow = Math.min(overflow, object);
        }
    }
}
