package cortado.runtime.management;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.ClassPatch;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import javax.management.ObjectName;

/** The classes of a module are all there from the start. Those that can have instances count as loaded. */
final class ClassesBean implements ClassLoadingMXBean {
    static final ClassLoadingMXBean INSTANCE = new ClassesBean();

    @Override
    public int getLoadedClassCount() {
        return ClassPatch.of(Object.class).numberCount();
    }

    @Override
    public long getTotalLoadedClassCount() {
        return getLoadedClassCount();
    }

    @Override
    public long getUnloadedClassCount() {
        return 0;
    }

    @Override
    public boolean isVerbose() {
        return false;
    }

    @Override
    public void setVerbose(boolean isVerbose) {
        if (isVerbose) {
            throw Unsupported.feature("a log of class loading");
        }
    }

    @Override
    public ObjectName getObjectName() {
        return Beans.name(ManagementFactory.CLASS_LOADING_MXBEAN_NAME);
    }
}
