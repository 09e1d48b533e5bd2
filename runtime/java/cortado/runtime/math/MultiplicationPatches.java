package cortado.runtime.math;

import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.math.BigInteger;
import java.util.concurrent.RecursiveTask;

/**
 * Computes the parts of a large product in place. The JDK makes a fork-join task of each, even for a plain {@code
 * multiply}, which would link the pool and make all arithmetic seem to block. A module has one core anyway.
 */
final class MultiplicationPatches {
    private MultiplicationPatches() {}

    @SuppressWarnings("serial")
    @Patch("java/math/BigInteger$RecursiveOp")
    @Jdk(since = 19)
    abstract static class PartPatch extends RecursiveTask<BigInteger> {
        /** The JDK's asks the common pool for its size. */
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        protected RecursiveTask<BigInteger> forkOrInvoke() {
            exec();
            return this;
        }
    }

    @Patch("java/math/BigInteger")
    @Jdk(since = 19)
    static final class IntegerPatch {
        @Redirect("java/util/concurrent/RecursiveTask")
        static Object join(RecursiveTask<?> part) {
            return part.getRawResult();
        }
    }
}
