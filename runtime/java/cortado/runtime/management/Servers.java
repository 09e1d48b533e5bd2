package cortado.runtime.management;

import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Replacements;
import java.lang.management.PlatformManagedObject;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerFactory;

/** Makes the JDK's MBean servers, and fills the platform's with the runtime's beans. */
final class Servers {
    private static final Replacements<MBeanServerBuilder> BUILDERS = new Replacements<>(MBeanServerBuilder.class);

    private static MBeanServer platform;

    private Servers() {}

    @RunTimeOnly
    static synchronized MBeanServer platform() {
        if (platform == null) {
            platform = MBeanServerFactory.createMBeanServer();
            for (PlatformManagedObject bean : Beans.all()) {
                try {
                    platform.registerMBean(bean, bean.getObjectName());
                } catch (JMException refused) {
                    throw new IllegalStateException(refused);
                }
            }
        }
        return platform;
    }

    @ForEachConstant(value = "BUILDERS", isGuess = false)
    static void link(String literal) {
        BUILDERS.link(literal);
    }

    static MBeanServerBuilder builder() {
        String name = SystemProperties.currentOr("javax.management.builder.initial", null);
        return name == null || name.isEmpty() ? new MBeanServerBuilder() : BUILDERS.create(name);
    }

    /** The JDK takes the time from a {@code Date}, whose {@code toString} would link calendars and time zones. */
    @Patch("javax/management/Notification")
    static final class NotificationPatch {
        @Alias
        NotificationPatch(String type, Object source, long number, long time, String message) {}

        @Replace
        NotificationPatch(String type, Object source, long number) {
            this(type, source, number, System.currentTimeMillis(), "");
        }

        @Replace
        NotificationPatch(String type, Object source, long number, String message) {
            this(type, source, number, System.currentTimeMillis(), message);
        }
    }

    @Patch("javax/management/MBeanServerFactory")
    static final class FactoryPatch {
        @Replace
        @RunTimeOnly
        private static MBeanServerBuilder getNewMBeanServerBuilder() {
            return builder();
        }
    }
}
