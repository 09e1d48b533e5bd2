package cortado.runtime.management;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import javax.management.Attribute;
import javax.management.MBeanInfo;
import javax.management.NotCompliantMBeanException;
import javax.management.ObjectName;

/**
 * What the server puts around a standard bean or an MXBean. It describes the bean only if the program can reach one of
 * the methods that need the description.
 */
@Patch("com/sun/jmx/mbeanserver/MBeanSupport")
final class WrapperPatch {
    @Alias
    private Object resource;

    @Replace
    WrapperPatch(Object bean, Class<?> type) throws NotCompliantMBeanException {
        if (Interfaces.areAnalysedAtRunTime) {
            Interfaces.MEMBERS.pull();
            analyse(bean, type);
        } else {
            resource = bean;
        }
    }

    @Original("<init>")
    private native void analyse(Object bean, Class<?> type) throws NotCompliantMBeanException;

    @Replace
    Object getAttribute(String name) {
        Interfaces.requireAnalysis();
        return readAttribute(name);
    }

    @Original("getAttribute")
    private native Object readAttribute(String name);

    @Replace
    void setAttribute(Attribute attribute) {
        Interfaces.requireAnalysis();
        writeAttribute(attribute);
    }

    @Original("setAttribute")
    private native void writeAttribute(Attribute attribute);

    @Replace
    Object invoke(String operation, Object[] arguments, String[] signature) {
        Interfaces.requireAnalysis();
        return call(operation, arguments, signature);
    }

    @Original("invoke")
    private native Object call(String operation, Object[] arguments, String[] signature);

    // The analysis cannot tell that registering a bean never asks its wrapper for the description, so the two classes
    // that do ask say so themselves.

    @Patch("com/sun/jmx/interceptor/DefaultMBeanServerInterceptor")
    static final class ServerPatch {
        @Replace
        MBeanInfo getMBeanInfo(ObjectName name) {
            Interfaces.requireAnalysis();
            return describe(name);
        }

        @Original("getMBeanInfo")
        private native MBeanInfo describe(ObjectName name);
    }

    @Patch("javax/management/StandardMBean")
    static final class StandardBeanPatch {
        @Replace
        private void construct(Object bean, Class<?> type, boolean mayBeItself, boolean isMxBean) {
            Interfaces.requireAnalysis();
            wrap(bean, type, mayBeItself, isMxBean);
        }

        @Original("construct")
        private native void wrap(Object bean, Class<?> type, boolean mayBeItself, boolean isMxBean);
    }
}
