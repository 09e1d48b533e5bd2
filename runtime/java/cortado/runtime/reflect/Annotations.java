package cortado.runtime.reflect;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;

/** The JDK parses annotations. That needs the methods of annotation types, and of no other class. */
final class Annotations {
    private Annotations() {}

    static MethodPatch[] elementsOf(Class<?> type) {
        Exposure.ofAnnotation(type);
        return ClassMembers.copyMethods(ClassMembers.membersOf(type).privateGetDeclaredMethods(false));
    }

    @Patch("jdk/internal/reflect/ConstantPool")
    static final class Constants {
        private ClassAttributes owner;

        @Alias
        Constants() {}

        @Replace("<clinit>")
        static void initialize() {}

        static Constants of(ClassAttributes owner) {
            Constants constants = new Constants();
            constants.owner = owner;
            return constants;
        }

        @Replace
        String getUTF8At(int index) {
            return (String) owner.annotationConstants[index];
        }

        @Replace
        long getLongAt(int index) {
            int[] halves = (int[]) owner.annotationConstants[index];
            return (long) halves[1] << 32 | halves[0] & 0xffff_ffffL;
        }

        @Replace
        int getIntAt(int index) {
            return (int) getLongAt(index);
        }

        @Replace
        float getFloatAt(int index) {
            return Float.intBitsToFloat(getIntAt(index));
        }

        @Replace
        double getDoubleAt(int index) {
            return Double.longBitsToDouble(getLongAt(index));
        }
    }

    /** Finds the classes in generic signatures too. */
    @Patch("sun/reflect/generics/factory/CoreReflectionFactory")
    static final class TypeFactoryPatch {
        @Redirect("java/lang/Class")
        static Class<?> forName(String name, boolean initializes, ClassLoader loader) throws ClassNotFoundException {
            return Classes.requireMentioned(name);
        }
    }

    @Patch("sun/reflect/annotation/AnnotationParser")
    static final class ParserPatch {
        @Replace
        static Annotation annotationForMap(Class<?> type, Map<String, Object> values) {
            InvocationHandler handler = (InvocationHandler) (Object) new HandlerPatch(type, values);
            return (Annotation) Proxies.instantiate(ProxyClasses.require(Proxy.class, type), handler);
        }
    }

    @Patch("sun/reflect/annotation/AnnotationInvocationHandler")
    static final class HandlerPatch {
        @Alias
        private Class<?> type;

        @Alias
        HandlerPatch(Class<?> type, Map<String, Object> values) {}

        /** The JDK's own also checks them, for the sake of deserialised annotations of made-up types. */
        @Replace
        private MethodPatch[] computeMemberMethods() {
            MethodPatch[] elements = elementsOf(type);
            for (MethodPatch element : elements) {
                ((Method) element.executable()).setAccessible(true);
            }
            return elements;
        }
    }

    @Patch("sun/reflect/annotation/AnnotationType")
    @Jdk(since = 24)
    static final class TypePatch {
        @Redirect("java/lang/Class")
        static MethodPatch[] getDeclaredMethods(Class<?> type) {
            return elementsOf(type);
        }
    }

    @Patch("sun/reflect/annotation/AnnotationType$1")
    @Jdk(until = 23)
    static final class PrivilegedTypePatch {
        @Redirect("java/lang/Class")
        static MethodPatch[] getDeclaredMethods(Class<?> type) {
            return elementsOf(type);
        }
    }
}
