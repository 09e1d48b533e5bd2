package cortado.runtime.define;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.Demands;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;

/** Has proxies, generic signatures, annotations and records know of defined classes. */
final class ReflectionPatches {
    private ReflectionPatches() {}

    @Patch("cortado/runtime/reflect/ProxyClasses")
    @ForDefinedClasses
    static final class ProxyClassesPatch {
        @Previous("find")
        private static native Class<?> findCompiled(Class<?> superclass, Class<?>[] interfaces);

        @Replace
        private static Class<?> find(Class<?> superclass, Class<?>[] interfaces) {
            Class<?> defined = superclass == Proxy.class ? DefinedProxies.find(interfaces) : null;
            return defined != null ? defined : findCompiled(superclass, interfaces);
        }
    }

    @Patch("java/lang/reflect/Proxy")
    @ForDefinedClasses
    static final class ProxyPatch {
        @Alias
        native Object dispatch(Method method, Object[] arguments) throws Throwable;

        @Previous("getProxyClass")
        private static native Class<?> findClass(ClassLoader loader, Class<?>[] interfaces);

        /** A defined proxy class needs the methods of its compiled interfaces listed. */
        @Replace
        static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
            Demands.lookups();
            return findClass(loader, interfaces);
        }
    }

    @Patch("sun/reflect/generics/factory/CoreReflectionFactory")
    @ForDefinedClasses
    static final class TypeFactoryPatch {
        @Redirect("java/lang/Class")
        static Class<?> forName(String name, boolean initializes, ClassLoader loader) throws ClassNotFoundException {
            boolean hasDefined = !Stage.isBuildTime() && loader != null
                    && LoaderPatches.Loader.of(loader).namespace != null;
            return hasDefined ? Namespace.loadMentioned(loader, name) : Classes.requireMentioned(name);
        }
    }

    @Patch("cortado/runtime/reflect/ReflectionMisses")
    @ForDefinedClasses
    static final class MissesPatch {
        @Previous("ofClass")
        private static native LinkageError ofReflectedClass(String name);

        @Replace
        static LinkageError ofClass(String name) {
            return name.equals(Namespace.awaited) ? Surface.miss("the class " + name, name) : ofReflectedClass(name);
        }
    }

    @Patch("java/lang/reflect/RecordComponent")
    @ForDefinedClasses
    static final class Component {
        @Alias private Class<?> clazz;
        @Alias private String name;
        @Alias private Class<?> type;
        @Alias private Method accessor;
        @Alias private String signature;
        @Alias private byte[] annotations;
        @Alias private byte[] typeAnnotations;

        @Alias
        private Component() {}

        static RecordComponent create(Method accessor, Attributes attributes) {
            Component component = new Component();
            component.clazz = accessor.getDeclaringClass();
            component.name = accessor.getName();
            component.type = accessor.getReturnType();
            component.accessor = accessor;
            component.signature = attributes.signature();
            component.annotations = attributes.annotations();
            component.typeAnnotations = attributes.typeAnnotations();
            return (RecordComponent) (Object) component;
        }
    }
}
