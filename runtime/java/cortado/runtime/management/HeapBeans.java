package cortado.runtime.management;

import cortado.runtime.Unsupported;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import javax.management.ObjectName;

/** The heap as one memory pool with one collector. What they do not measure has the value that means "undefined". */
final class HeapBeans {
    private static final String POOL_NAME = "Heap";
    private static final String COLLECTOR_NAME = "Collector";

    private HeapBeans() {}

    static final class Collector implements GarbageCollectorMXBean {
        static final Collector INSTANCE = new Collector();

        @Override
        public String getName() {
            return COLLECTOR_NAME;
        }

        @Override
        public boolean isValid() {
            return true;
        }

        @Override
        public String[] getMemoryPoolNames() {
            return new String[] {POOL_NAME};
        }

        @Override
        public long getCollectionCount() {
            return -1;
        }

        @Override
        public long getCollectionTime() {
            return -1;
        }

        @Override
        public ObjectName getObjectName() {
            return Beans.name(ManagementFactory.GARBAGE_COLLECTOR_MXBEAN_DOMAIN_TYPE + ",name=" + COLLECTOR_NAME);
        }
    }

    static final class Pool implements MemoryPoolMXBean {
        static final Pool INSTANCE = new Pool();

        private static UnsupportedOperationException noWatching() {
            return Unsupported.feature("the peak usage and thresholds of a memory pool");
        }

        @Override
        public String getName() {
            return POOL_NAME;
        }

        @Override
        public MemoryType getType() {
            return MemoryType.HEAP;
        }

        @Override
        public boolean isValid() {
            return true;
        }

        @Override
        public String[] getMemoryManagerNames() {
            return new String[] {COLLECTOR_NAME};
        }

        @Override
        public MemoryUsage getUsage() {
            return MemoryBean.INSTANCE.getHeapMemoryUsage();
        }

        /** Null says that the pool does not support this. */
        @Override
        public MemoryUsage getCollectionUsage() {
            return null;
        }

        @Override
        public boolean isUsageThresholdSupported() {
            return false;
        }

        @Override
        public boolean isCollectionUsageThresholdSupported() {
            return false;
        }

        @Override
        public ObjectName getObjectName() {
            return Beans.name(ManagementFactory.MEMORY_POOL_MXBEAN_DOMAIN_TYPE + ",name=" + POOL_NAME);
        }

        @Override
        public MemoryUsage getPeakUsage() {
            throw noWatching();
        }

        @Override
        public void resetPeakUsage() {
            throw noWatching();
        }

        @Override
        public long getUsageThreshold() {
            throw noWatching();
        }

        @Override
        public void setUsageThreshold(long bytes) {
            throw noWatching();
        }

        @Override
        public boolean isUsageThresholdExceeded() {
            throw noWatching();
        }

        @Override
        public long getUsageThresholdCount() {
            throw noWatching();
        }

        @Override
        public long getCollectionUsageThreshold() {
            throw noWatching();
        }

        @Override
        public void setCollectionUsageThreshold(long bytes) {
            throw noWatching();
        }

        @Override
        public boolean isCollectionUsageThresholdExceeded() {
            throw noWatching();
        }

        @Override
        public long getCollectionUsageThresholdCount() {
            throw noWatching();
        }
    }
}
