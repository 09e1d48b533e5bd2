package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Has {@code ManagementFactory} hand out the runtime's beans. */
final class Beans {
    private Beans() {}

    static PlatformManagedObject[] all() {
        return new PlatformManagedObject[] {
            RuntimeBean.INSTANCE, MemoryBean.INSTANCE, SystemBean.INSTANCE, ThreadBean.INSTANCE, ClassesBean.INSTANCE,
            HeapBeans.Collector.INSTANCE, HeapBeans.Pool.INSTANCE,
        };
    }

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
            return Servers.platform();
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
            } else if (type == ClassLoadingMXBean.class) {
                return ClassesBean.INSTANCE;
            } else if (type == CompilationMXBean.class) {
                // Null says that nothing is compiled at run time.
                return null;
            }
            throw Unsupported.feature("the bean " + type.getName());
        }

        @Replace
        @Inline
        static List<?> getPlatformMXBeans(Class<?> type) {
            if (type == GarbageCollectorMXBean.class || type == MemoryManagerMXBean.class) {
                return Collections.singletonList(HeapBeans.Collector.INSTANCE);
            } else if (type == CompilationMXBean.class || type == BufferPoolMXBean.class) {
                return Collections.emptyList();
            }
            return Collections.singletonList(
                    type == MemoryPoolMXBean.class ? HeapBeans.Pool.INSTANCE : getPlatformMXBean(type));
        }

        @Replace
        static PlatformManagedObject getPlatformMXBean(MBeanServerConnection server, Class<?> type) throws IOException {
            PlatformManagedObject bean = getPlatformMXBean(type);
            return bean == null ? null : proxyOf(bean, server, type);
        }

        @Replace
        static List<?> getPlatformMXBeans(MBeanServerConnection server, Class<?> type) throws IOException {
            List<Object> proxies = new ArrayList<>();
            for (Object bean : getPlatformMXBeans(type)) {
                proxies.add(proxyOf((PlatformManagedObject) bean, server, type));
            }
            return proxies;
        }

        private static PlatformManagedObject proxyOf(
                PlatformManagedObject bean, MBeanServerConnection server, Class<?> type) throws IOException {
            String name = bean.getObjectName().getCanonicalName();
            return (PlatformManagedObject) ManagementFactory.newPlatformMXBeanProxy(server, name, type);
        }

        @Replace
        static Set<Class<?>> getPlatformManagementInterfaces() {
            return new HashSet<>(List.of(
                    RuntimeMXBean.class, MemoryMXBean.class, OperatingSystemMXBean.class, ThreadMXBean.class,
                    ClassLoadingMXBean.class, CompilationMXBean.class, GarbageCollectorMXBean.class,
                    MemoryManagerMXBean.class, MemoryPoolMXBean.class, BufferPoolMXBean.class));
        }
    }
}
