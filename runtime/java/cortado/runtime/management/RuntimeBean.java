package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.host.Environment;
import cortado.runtime.host.Host;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.loader.CodeSources;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.ObjectName;

/** The virtual machine, as the system properties tell it. */
final class RuntimeBean implements RuntimeMXBean {
    static final RuntimeMXBean INSTANCE = new RuntimeBean();

    /** Zero until it is first asked for. */
    private long startTime;

    /** Any text will do, but libraries expect HotSpot's form, with the ID of the process. */
    @Override
    public String getName() {
        String id = Environment.processId();
        return id == null ? getVmName() : id.concat("@localhost");
    }

    @Override
    public String getVmName() {
        return SystemProperties.initial("java.vm.name");
    }

    @Override
    public String getVmVendor() {
        return SystemProperties.initial("java.vm.vendor");
    }

    @Override
    public String getVmVersion() {
        return SystemProperties.initial("java.vm.version");
    }

    @Override
    public String getSpecName() {
        return SystemProperties.initial("java.vm.specification.name");
    }

    @Override
    public String getSpecVendor() {
        return SystemProperties.initial("java.vm.specification.vendor");
    }

    @Override
    public String getSpecVersion() {
        return SystemProperties.initial("java.vm.specification.version");
    }

    @Override
    public String getClassPath() {
        CodeSources.reveal();
        return SystemProperties.initial("java.class.path");
    }

    @Override
    public String getLibraryPath() {
        return SystemProperties.initial("java.library.path");
    }

    @Override
    public String getManagementSpecVersion() {
        throw Unsupported.feature("any version of the whole management interface");
    }

    @Override
    public boolean isBootClassPathSupported() {
        return false;
    }

    @Override
    public String getBootClassPath() {
        throw Unsupported.feature("a boot class path");
    }

    @Override
    public List<String> getInputArguments() {
        return Collections.emptyList();
    }

    @Override
    public long getUptime() {
        return Host.uptimeNanos() / 1_000_000;
    }

    @Override
    public long getStartTime() {
        if (startTime == 0) {
            startTime = System.currentTimeMillis() - getUptime();
        }
        return startTime;
    }

    @Override
    public Map<String, String> getSystemProperties() {
        Map<String, String> properties = new HashMap<>();
        for (String key : System.getProperties().stringPropertyNames()) {
            properties.put(key, System.getProperty(key));
        }
        return properties;
    }

    @Override
    public ObjectName getObjectName() {
        return Beans.name(ManagementFactory.RUNTIME_MXBEAN_NAME);
    }
}
