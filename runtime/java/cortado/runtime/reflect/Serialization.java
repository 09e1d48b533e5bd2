package cortado.runtime.reflect;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.BuiltInLoader;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;

/** The JDK's serialization, over the members that the compiler exposes for it, which makes no demand on others. */
final class Serialization {
    private Serialization() {}

    private static ClassMembers membersOf(Class<?> type) {
        Demands.serialization();
        return ClassMembers.membersOf(type);
    }

    private static ClassMembers listed(Class<?> type, int sort) {
        ClassMembers members = membersOf(type);
        Exposure.requireListed(type, sort, false, null);
        return members;
    }

    @Patch("java/io/ObjectStreamClass")
    static final class DescriptorPatch {
        @Alias
        private String name;

        /** Nothing could read back a class that the runtime uses in place of one of the JDK's. */
        @Replace
        void writeNonProxy(ObjectOutputStream out) throws IOException {
            if (name.startsWith("cortado.runtime.")) {
                throw new NotSerializableException(name + ", which stands in for a class of the JDK");
            }
            writeDescriptor(out);
        }

        @Original("writeNonProxy")
        private native void writeDescriptor(ObjectOutputStream out) throws IOException;

        @Replace
        void readNonProxy(ObjectInputStream in) throws IOException, ClassNotFoundException {
            ReflectionMisses.readsStreams = true;
            readDescriptor(in);
        }

        @Original("readNonProxy")
        private native void readDescriptor(ObjectInputStream in) throws IOException, ClassNotFoundException;

        @Replace
        private static boolean hasStaticInitializer(Class<?> type) {
            return ClassPatch.of(type).hasOwnInitializer();
        }

        @Replace
        private static ConstructorPatch getSerializableConstructor(Class<?> type) {
            return inheritedConstructor(type);
        }

        @Redirect("java/lang/Class")
        static FieldPatch getDeclaredField(Class<?> type, String name) throws NoSuchFieldException {
            return listed(type, Exposure.FIELDS).listedField(name, true);
        }

        @Redirect("java/lang/Class")
        static FieldPatch[] getDeclaredFields(Class<?> type) {
            return ClassMembers.copyFields(listed(type, Exposure.FIELDS).privateGetDeclaredFields(false));
        }

        /** A hook that is not listed would count as absent, and so change the form without a word. */
        @Redirect("java/lang/Class")
        static MethodPatch getDeclaredMethod(Class<?> type, String name, Class<?>[] parameters)
                throws NoSuchMethodException {
            if (!membersOf(type).hasListedSerialHooks()) {
                throw ReflectionMisses.of("the serial form of " + type.getName() + " was", type);
            }
            return membersOf(type).listedMethod(name, parameters, true);
        }

        @Redirect("java/lang/Class")
        static MethodPatch[] getDeclaredMethods(Class<?> type) {
            return ClassMembers.copyMethods(listed(type, Exposure.METHODS).privateGetDeclaredMethods(false));
        }

        @Redirect("java/lang/Class")
        static ConstructorPatch getDeclaredConstructor(Class<?> type, Class<?>[] parameters)
                throws NoSuchMethodException {
            return listed(type, Exposure.CONSTRUCTORS).getConstructor0(parameters, Member.DECLARED).copy();
        }

        @Redirect("java/lang/Class")
        static ConstructorPatch[] getDeclaredConstructors(Class<?> type) {
            ClassMembers members = listed(type, Exposure.CONSTRUCTORS);
            return ClassMembers.copyConstructors(members.privateGetDeclaredConstructors(false));
        }
    }

    /** The plain constructor of the nearest class that is not serializable, if the class may call that. */
    private static ConstructorPatch inheritedConstructor(Class<?> type) {
        Class<?> base = type;
        while (base != null && Serializable.class.isAssignableFrom(base)) {
            base = base.getSuperclass();
        }
        if (base == null) {
            return null;
        }
        for (ConstructorPatch constructor : listed(base, Exposure.CONSTRUCTORS).privateGetDeclaredConstructors(false)) {
            int modifiers = constructor.executable().getModifiers();
            boolean isVisible = (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                    || !Modifier.isPrivate(modifiers) && base.getPackageName().equals(type.getPackageName());
            if (isVisible && constructor.getSharedParameterTypes().length == 0) {
                return constructor.forSubclass(type);
            }
        }
        return null;
    }

    @Patch("java/lang/invoke/SerializedLambda")
    @Jdk(since = 24)
    static final class LambdaPatch {
        @Redirect("java/lang/Class")
        static MethodPatch getDeclaredMethod(Class<?> type, String name, Class<?>[] parameters)
                throws NoSuchMethodException {
            return membersOf(type).listedMethod(name, parameters, true);
        }
    }

    @Patch("java/lang/invoke/SerializedLambda$1")
    @Jdk(until = 23)
    static final class PrivilegedLambdaPatch {
        @Redirect("java/lang/Class")
        static MethodPatch getDeclaredMethod(Class<?> type, String name, Class<?>[] parameters)
                throws NoSuchMethodException {
            return membersOf(type).listedMethod(name, parameters, true);
        }
    }

    @Patch("java/io/ObjectInputStream")
    static final class InputPatch {
        @Replace
        private static ClassLoader latestUserDefinedLoader() {
            return BuiltInLoader.application();
        }
    }

    /** Libraries that make objects without their constructors come here too, through {@code sun.reflect}. */
    @Patch("jdk/internal/reflect/ReflectionFactory")
    static final class FactoryPatch {
        @Alias
        static native FactoryPatch getReflectionFactory();

        @Replace
        ConstructorPatch newConstructorForSerialization(Class<?> type) {
            return inheritedConstructor(type);
        }

        @Replace
        private ConstructorPatch generateConstructor(Class<?> type, ConstructorPatch inherited) {
            Demands.allocation();
            return inherited.forSubclass(type);
        }
    }
}
