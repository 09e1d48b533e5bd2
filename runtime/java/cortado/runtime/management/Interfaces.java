package cortado.runtime.management;

import cortado.runtime.Table;
import cortado.runtime.Trigger;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.management.InterfaceWalk.Use;
import cortado.runtime.reflect.Exposure;
import cortado.runtime.reflect.ProxyClasses;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import javax.management.DynamicMBean;
import javax.management.NotificationEmitter;

/**
 * Checks the interfaces of beans at build time, which spares a program that only registers its beans from linking the
 * JDK's analysis and the reflection behind it. For any other program, this links what that reflection needs.
 */
final class Interfaces {
    /** For each interface of a bean, whether it is that of an MXBean. */
    private static final Table<Class<?>, Boolean> KINDS = new Table<>();

    static final Trigger MEMBERS = new Trigger();
    static final Trigger PROXIES = new Trigger();

    /** Whether the program may look into a bean, or has an interface that the server may refuse. */
    @Cache
    static boolean areAnalysedAtRunTime;

    private Interfaces() {}

    @Fold
    static void requireAnalysis() {
        areAnalysedAtRunTime = true;
    }

    @ForEachConstant("KINDS")
    static void check(Class<?> type) {
        if (isOfBean(type) && (!ClassPatch.of(type).isApplication() || InterfaceWalk.isCompliant(type))) {
            KINDS.add(type, InterfaceWalk.isMxBean(type));
        }
    }

    /** A hook of its own, since the check may also fail by throwing, as for a class that is missing. */
    @ForEachConstant("KINDS")
    static void noteFailure(Class<?> type) {
        String name = type.getName();
        boolean isHidden = type.isInterface() && !Modifier.isPublic(type.getModifiers()) && name.endsWith("MBean");
        if (ClassPatch.of(type).isApplication() && (isHidden || isOfBean(type)) && KINDS.get(type) == null) {
            areAnalysedAtRunTime = true;
        }
    }

    /** The description of a bean has the constructors of its class. */
    @ForEachConstant("MEMBERS")
    static void linkMembers(Class<?> type) {
        if (isOfBean(type)) {
            // No method of the platform's beans takes a composite type.
            InterfaceWalk.link(type, ClassPatch.of(type).isApplication() ? Use.REBUILDING : Use.READING);
        } else if (!type.isInterface() && isBean(type)) {
            Exposure.list(type, Exposure.CONSTRUCTORS);
        }
    }

    @ForEachConstant("PROXIES")
    static void linkProxies(Class<?> type) {
        if (isOfBean(type)) {
            InterfaceWalk.link(type, Use.REBUILDING);
            ProxyClasses.require(Proxy.class, type);
            ProxyClasses.require(Proxy.class, type, NotificationEmitter.class);
        }
    }

    private static boolean isBean(Class<?> type) {
        for (Class<?> implemented : type.getInterfaces()) {
            if (isBean(implemented)) {
                return true;
            }
        }
        return type.getSuperclass() != null ? isBean(type.getSuperclass()) : isOfBean(type);
    }

    private static boolean isOfBean(Class<?> type) {
        String name = type.getName();
        boolean isStandard = type.isInterface() && Modifier.isPublic(type.getModifiers()) && name.endsWith("MBean")
                && !DynamicMBean.class.isAssignableFrom(type);
        return isStandard || InterfaceWalk.isMxBean(type);
    }

    static boolean isMxBean(Class<?> type) {
        return KINDS.get(type) == Boolean.TRUE;
    }

    @Patch("javax/management/JMX")
    static final class JmxPatch {
        @Replace
        static boolean isMXBeanInterface(Class<?> type) {
            return isMxBean(type) || areAnalysedAtRunTime && inspect(type);
        }

        @Original("isMXBeanInterface")
        private static native boolean inspect(Class<?> type);

        @Redirect("java/lang/reflect/Proxy")
        static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
            PROXIES.pull();
            return Proxy.newProxyInstance(loader, interfaces, handler);
        }
    }

    @Patch("javax/management/MBeanInfo")
    static final class InfoPatch {
        /** False only costs a copy of an array. The JDK's own lists the methods of the subclass to save that. */
        @Replace
        static boolean arrayGettersSafe(Class<?> subclass, Class<?> base) {
            return subclass == base;
        }
    }
}
