package cortado.runtime.lang;

import cortado.runtime.Monitors;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Intrinsic;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** The natives of {@code Object}. */
@Patch("java/lang/Object")
final class ObjectPatch {
    /** Zero until it is first asked for. Objects have this field only in programs that ask. */
    private int identityHash;

    @Replace("getClass")
    @Intrinsic("getClass")
    native Class<?> classOf();

    @Replace("hashCode")
    int defaultHash() {
        return identityHashOf(this);
    }

    @Replace("clone")
    @Inline
    Object shallowCopy() throws CloneNotSupportedException {
        if (!((Object) this instanceof Cloneable)) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        return copy(this);
    }

    @Intrinsic("clone")
    private static native Object copy(Object original);

    @Cache
    static int identityHashOf(Object object) {
        ObjectPatch holder = (ObjectPatch) object;
        if (holder.identityHash == 0) {
            holder.identityHash = IdentityHashes.next();
        }
        return holder.identityHash;
    }

    @Replace("notify")
    void wakeOne() {
        Monitors.requireHeld(this);
    }

    @Replace("notifyAll")
    void wakeAll() {
        Monitors.requireHeld(this);
    }

    @Replace("wait")
    void await(long millis) throws InterruptedException {
        long nanos = Timeouts.ofWait(millis);
        Monitors.requireHeld(this);
        ThreadPatch.block(nanos, null);
    }

    private static final class IdentityHashes {
        private static int state = 0x2f6b_1d35;

        /** Marsaglia's xorshift, cut to a positive number as HotSpot's hashes are. */
        static int next() {
            state ^= state << 13;
            state ^= state >>> 17;
            state ^= state << 5;
            return Math.max(1, state >>> 1);
        }
    }
}
