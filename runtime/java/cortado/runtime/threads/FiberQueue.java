package cortado.runtime.threads;

/** Fibers in the order of their arrival. A fiber is in one queue at most, and can leave it at any time. */
final class FiberQueue {
    Fiber first;
    private Fiber last;
    int size;

    void add(Fiber fiber) {
        fiber.queue = this;
        fiber.ahead = last;
        if (last == null) {
            first = fiber;
        } else {
            last.behind = fiber;
        }
        last = fiber;
        size++;
    }

    void remove(Fiber fiber) {
        if (fiber.ahead == null) {
            first = fiber.behind;
        } else {
            fiber.ahead.behind = fiber.behind;
        }
        if (fiber.behind == null) {
            last = fiber.ahead;
        } else {
            fiber.behind.ahead = fiber.ahead;
        }
        fiber.queue = null;
        fiber.ahead = null;
        fiber.behind = null;
        size--;
    }
}
