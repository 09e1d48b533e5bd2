package cortado.runtime.heap;

/** Decides what to collect. */
final class Collector {
    private Collector() {}

    /**
     * Empties the nursery, and makes room for an old object of {@code request} bytes.
     *
     * @return false if memory has run out
     */
    static boolean collect(int request, boolean isFull) {
        if (Spaces.base == 0) {
            Spaces.start(LowMemory.end());
        }
        if (Heap.isStressed) {
            isFull |= Stress.verifyIfDue();
        }
        collectYoung();
        if (!isFull && request <= Spaces.oldLimit - Spaces.oldTop && Spaces.arrange(request)) {
            return true;
        }
        // Soft references go only as a last resort.
        for (int attempt = 0; attempt < 2; attempt++) {
            Tracer.isShortOfMemory = attempt != 0;
            collectOld(0);
            Tracer.isShortOfMemory = false;
            Spaces.allowGrowth(request);
            if (Spaces.arrange(request)) {
                return true;
            }
        }
        Spaces.oldLimit = Spaces.oldTop;
        Spaces.allowGrowth(0);
        Spaces.arrange(0);
        return false;
    }

    static void collectYoung() {
        if (Allocator.top != Spaces.young) {
            Spaces.adapt(Scavenger.collect());
            if (Heap.isStressed) {
                Stress.spoilNursery();
            }
        }
    }

    /** See {@link Compactor#compact} for {@code shift}. */
    static void collectOld(int shift) {
        if (Spaces.oldTop != Spaces.base) {
            Marker.markAll();
            Compactor.compact(shift);
        }
    }
}
