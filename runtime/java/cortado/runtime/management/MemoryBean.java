package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.heap.Heap;
import cortado.runtime.host.EngineHeap;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryUsage;
import javax.management.NotificationBroadcasterSupport;
import javax.management.ObjectName;

/** The heap, as {@code Runtime} tells it. It takes listeners, as it must, but has no thresholds to tell them of. */
final class MemoryBean extends NotificationBroadcasterSupport implements MemoryMXBean {
    static final MemoryMXBean INSTANCE = new MemoryBean();

    @Override
    public MemoryUsage getHeapMemoryUsage() {
        Runtime runtime = Runtime.getRuntime();
        if (!Heap.isLinear() && !EngineHeap.tellsUse()) {
            return new LimitOnly(runtime.maxMemory());
        }
        long total = runtime.totalMemory();
        return new MemoryUsage(-1, Math.max(0, total - runtime.freeMemory()), total, runtime.maxMemory());
    }

    /** Libraries size their buffers by the limit, so only asking for another figure fails. */
    private static final class LimitOnly extends MemoryUsage {
        LimitOnly(long limit) {
            super(-1, 0, 0, limit);
        }

        @Override
        public long getUsed() {
            return getCommitted() - EngineHeap.freeBytes();
        }

        @Override
        public long getCommitted() {
            return EngineHeap.totalBytes();
        }

        @Override
        public String toString() {
            return "used = unknown committed = unknown max = " + getMax();
        }
    }

    /** The sum over the memory pools outside the heap, of which there are none. */
    @Override
    public MemoryUsage getNonHeapMemoryUsage() {
        return new MemoryUsage(-1, 0, 0, -1);
    }

    @Override
    @SuppressWarnings("deprecation")
    public int getObjectPendingFinalizationCount() {
        return 0;
    }

    @Override
    public boolean isVerbose() {
        return false;
    }

    @Override
    public void setVerbose(boolean isVerbose) {
        if (isVerbose) {
            throw Unsupported.feature("a log of garbage collections");
        }
    }

    @Override
    public void gc() {
        System.gc();
    }

    @Override
    public ObjectName getObjectName() {
        return Beans.name(ManagementFactory.MEMORY_MXBEAN_NAME);
    }
}
