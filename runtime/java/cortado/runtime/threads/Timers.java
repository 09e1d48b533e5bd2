package cortado.runtime.threads;

/** The fibers that wait for a time, in a binary heap. Those with the same deadline wake in the order that they came. */
final class Timers {
    /** The root is at index 1. */
    private static Fiber[] heap = new Fiber[8];

    private static int count;
    private static long serials;

    private Timers() {}

    /** The fiber that is due first, or null. */
    static Fiber first() {
        return heap[1];
    }

    static void add(Fiber fiber, long deadline) {
        if (++count == heap.length) {
            Fiber[] larger = new Fiber[2 * count];
            System.arraycopy(heap, 0, larger, 0, count);
            heap = larger;
        }
        fiber.deadline = deadline;
        fiber.timerSerial = serials++;
        settle(fiber, count);
    }

    static void cancel(Fiber fiber) {
        if (fiber.timer != 0) {
            Fiber last = heap[count];
            heap[count--] = null;
            if (last != fiber) {
                settle(last, fiber.timer);
            }
            fiber.timer = 0;
        }
    }

    /** Moves the hole at {@code index} up or down to where the fiber belongs, and fills it. */
    private static void settle(Fiber fiber, int index) {
        for (; index > 1 && precedes(fiber, heap[index / 2]); index /= 2) {
            place(heap[index / 2], index);
        }
        for (int child = 2 * index; child <= count; child = 2 * index) {
            if (child < count && precedes(heap[child + 1], heap[child])) {
                child++;
            }
            if (!precedes(heap[child], fiber)) {
                break;
            }
            place(heap[child], index);
            index = child;
        }
        place(fiber, index);
    }

    private static void place(Fiber fiber, int index) {
        heap[index] = fiber;
        fiber.timer = index;
    }

    private static boolean precedes(Fiber a, Fiber b) {
        return a.deadline != b.deadline ? a.deadline < b.deadline : a.timerSerial < b.timerSerial;
    }
}
