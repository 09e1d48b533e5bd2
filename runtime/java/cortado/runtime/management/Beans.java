package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.util.Collections;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Has {@code ManagementFactory} hand out the runtime's beans. There is no server to register them with. */
final class Beans {
    private Beans() {}

    static ObjectName name(String text) {
        try {
            return ObjectName.getInstance(text);
        } catch (MalformedObjectNameException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Patch("java/lang/management/ManagementFactory")
    static final class FactoryPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static MBeanServer getPlatformMBeanServer() {
            throw Unsupported.feature("the platform's MBean server");
        }

        /** Inlined, so that only the bean that is asked for is linked. */
        @Replace
        @Inline
        static PlatformManagedObject getPlatformMXBean(Class<?> type) {
            if (type == RuntimeMXBean.class) {
                return RuntimeBean.INSTANCE;
            } else if (type == MemoryMXBean.class) {
                return MemoryBean.INSTANCE;
            } else if (type == OperatingSystemMXBean.class) {
                return SystemBean.INSTANCE;
            } else if (type == ThreadMXBean.class) {
                return ThreadBean.INSTANCE;
            }
            throw Unsupported.feature("the bean " + type.getName());
        }

        @Replace
        @Inline
        static List<?> getPlatformMXBeans(Class<?> type) {
            if (type == GarbageCollectorMXBean.class || type == MemoryManagerMXBean.class) {
                return Collections.singletonList(HeapBeans.Collector.INSTANCE);
            }
            return Collections.singletonList(
                    type == MemoryPoolMXBean.class ? HeapBeans.Pool.INSTANCE : getPlatformMXBean(type));
        }

        /** Null says that nothing is compiled at run time. */
        @Replace
        static CompilationMXBean getCompilationMXBean() {
            return null;
        }
    }
}
