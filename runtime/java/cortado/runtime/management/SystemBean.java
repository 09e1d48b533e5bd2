package cortado.runtime.management;

import cortado.runtime.lang.SystemProperties;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import javax.management.ObjectName;

/** The operating system, as the system properties tell it. */
final class SystemBean implements OperatingSystemMXBean {
    static final OperatingSystemMXBean INSTANCE = new SystemBean();

    @Override
    public String getName() {
        return SystemProperties.initial("os.name");
    }

    @Override
    public String getArch() {
        return SystemProperties.initial("os.arch");
    }

    @Override
    public String getVersion() {
        return SystemProperties.initial("os.version");
    }

    @Override
    public int getAvailableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** A negative load is one that is not known. */
    @Override
    public double getSystemLoadAverage() {
        return -1;
    }

    @Override
    public ObjectName getObjectName() {
        return Beans.name(ManagementFactory.OPERATING_SYSTEM_MXBEAN_NAME);
    }
}
