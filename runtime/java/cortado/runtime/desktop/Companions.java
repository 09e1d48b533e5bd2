package cortado.runtime.desktop;

import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.Exposure;
import java.beans.BeanInfo;
import java.beans.Customizer;
import java.beans.PersistenceDelegate;
import java.beans.PropertyEditor;

/** The classes that {@code java.beans} finds by a suffix to the name of another, such as {@code OrderBeanInfo}. */
final class Companions {
    static final Table<String, Class<?>> LINKED = new Table<>();

    private Companions() {}

    @ForEachConstant("LINKED")
    static void link(Class<?> type) {
        if (ClassPatch.of(type).isApplication() && !type.isArray()) {
            link(type, "BeanInfo", BeanInfo.class);
            link(type, "Customizer", Customizer.class);
            link(type, "Editor", PropertyEditor.class);
            link(type, "PersistenceDelegate", PersistenceDelegate.class);
        }
    }

    /** A class that has the name by chance is not linked. {@code Object}, which is of no kind, stands in for it. */
    private static void link(Class<?> type, String suffix, Class<?> kind) {
        Class<?> companion = Classes.find(type.getName().concat(suffix));
        if (companion != null) {
            boolean isOfKind = kind.isAssignableFrom(companion);
            LINKED.add(companion.getName(), isOfKind ? companion : Object.class);
            if (isOfKind) {
                Exposure.ofAll(companion, Exposure.CONSTRUCTORS, false);
            }
        }
    }

    static Class<?> find(String name, ClassLoader loader) throws ClassNotFoundException {
        Class<?> linked = LINKED.get(name);
        return linked != null ? linked : ClassFinder.findClass(name, loader);
    }

    @Patch("com/sun/beans/finder/ClassFinder")
    static final class ClassFinder {
        @Alias
        static native Class<?> findClass(String name, ClassLoader loader) throws ClassNotFoundException;
    }

    @Patch("com/sun/beans/finder/InstanceFinder")
    static final class InstanceFinderPatch {
        @Redirect("com/sun/beans/finder/ClassFinder")
        static Class<?> findClass(String name, ClassLoader loader) throws ClassNotFoundException {
            return find(name, loader);
        }
    }

    @Patch("java/beans/Introspector")
    static final class IntrospectorPatch {
        @Replace
        private static Class<?> findCustomizerClass(Class<?> type) {
            return LINKED.get(type.getName().concat("Customizer")) == Object.class ? null : searchCustomizer(type);
        }

        @Original("findCustomizerClass")
        private static native Class<?> searchCustomizer(Class<?> type);
    }
}
