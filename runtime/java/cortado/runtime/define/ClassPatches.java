package cortado.runtime.define;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Has objects and class objects ask the defined class, where a field cannot hold the answer. */
final class ClassPatches {
    private ClassPatches() {}

    @Patch("java/lang/Object")
    @ForDefinedClasses
    static final class Objects {
        @Previous("getClass")
        private native Class<?> compiledClass();

        @Replace("getClass")
        @Inline
        Class<?> classOf() {
            return (Object) this instanceof Shell shell ? Shells.classOf(shell) : compiledClass();
        }

        @Previous("clone")
        private native Object compiledCopy() throws CloneNotSupportedException;

        @Replace("clone")
        @Inline
        Object copy() throws CloneNotSupportedException {
            Object copy = compiledCopy();
            if (copy instanceof Shell shell) {
                Instance.detach(shell);
            }
            return copy;
        }
    }

    @Patch("java/lang/Class")
    @ForDefinedClasses
    static final class Classes extends Mirror {
        @Previous("isInstance")
        private native boolean hasNumberOf(Object object);

        @Replace
        boolean isInstance(Object object) {
            return object instanceof Shell shell
                    ? Shells.isInstance(shell, (Class<?>) (Object) this)
                    : hasNumberOf(object);
        }

        @Previous("getCanonicalName")
        private native String compiledCanonicalName();

        @Replace
        String getCanonicalName() {
            Class<?> outer = definition == null ? null : Nesting.declaringClass(definition);
            if (outer == null) {
                return compiledCanonicalName();
            }
            String outerName = outer.getCanonicalName();
            return outerName == null ? null : outerName + "." + definition.mirror.getSimpleName();
        }

        @Previous("getDeclaringClass0")
        private native Class<?> compiledDeclaringClass();

        @Replace
        private Class<?> getDeclaringClass0() {
            return definition == null ? compiledDeclaringClass() : Nesting.declaringClass(definition);
        }

        @Previous("getEnclosingClass")
        private native Class<?> compiledEnclosingClass();

        @Replace
        Class<?> getEnclosingClass() {
            return definition == null ? compiledEnclosingClass() : Nesting.enclosingClass(definition);
        }

        @Previous("getEnclosingMethod")
        private native Method compiledEnclosingMethod();

        @Replace
        Method getEnclosingMethod() {
            return definition == null ? compiledEnclosingMethod() : ReflectedMembers.enclosingMethod(definition);
        }

        @Previous("getEnclosingConstructor")
        private native Constructor<?> compiledEnclosingConstructor();

        @Replace
        Constructor<?> getEnclosingConstructor() {
            return definition == null
                    ? compiledEnclosingConstructor()
                    : ReflectedMembers.enclosingConstructor(definition);
        }

        @Previous("getDeclaredClasses")
        private native Class<?>[] compiledDeclaredClasses();

        @Replace
        Class<?>[] getDeclaredClasses() {
            return definition == null ? compiledDeclaredClasses() : Nesting.declaredClasses(definition);
        }

        @Previous("getNestHost")
        private native Class<?> compiledNestHost();

        @Replace
        Class<?> getNestHost() {
            return definition == null ? compiledNestHost() : Nesting.nestHost(definition);
        }

        @Previous("getNestMembers")
        private native Class<?>[] compiledNestMembers();

        @Replace
        Class<?>[] getNestMembers() {
            DefinedClass host = DefinedClass.of(getNestHost());
            if (host == null) {
                return ((Classes) (Object) getNestHost()).compiledNestMembers();
            }
            List<Class<?>> nest = new ArrayList<>();
            nest.add(host.mirror);
            return Nesting.addListed(host, "NestMembers", nest);
        }

        @Previous("getPermittedSubclasses")
        private native Class<?>[] compiledPermittedSubclasses();

        @Replace
        Class<?>[] getPermittedSubclasses() {
            return definition != null && definition.attributes().has("PermittedSubclasses")
                    ? Nesting.addListed(definition, "PermittedSubclasses", new ArrayList<>())
                    : compiledPermittedSubclasses();
        }

        @Previous("getRecordComponents0")
        private native RecordComponent[] compiledComponents();

        @Replace
        private RecordComponent[] getRecordComponents0() {
            return definition == null ? compiledComponents() : ReflectedMembers.components(definition);
        }

        @Previous("listedFields")
        private native Field[] compiledFields();

        @Replace
        Field[] listedFields() {
            return definition == null ? compiledFields() : ReflectedMembers.of(definition).fields();
        }

        @Previous("listedMethods")
        private native Method[] compiledMethods();

        @Replace
        Method[] listedMethods() {
            return definition == null ? compiledMethods() : ReflectedMembers.of(definition).methods();
        }

        @Previous("listedConstructors")
        private native Constructor<?>[] compiledConstructors();

        /** The runtime derives the constructor of a proxy class itself. */
        @Replace
        Constructor<?>[] listedConstructors() {
            boolean hasFile = definition != null && definition.file != null;
            return hasFile ? ReflectedMembers.of(definition).constructors() : compiledConstructors();
        }
    }

    /** The annotations of a defined class refer to its own constant pool. */
    @Patch("jdk/internal/reflect/ConstantPool")
    @ForDefinedClasses
    static final class Constants {
        @Alias
        private Class<?> owner;

        @Previous("getUTF8At")
        private native String compiledText(int index);

        @Replace
        String getUTF8At(int index) {
            DefinedClass type = DefinedClass.of(owner);
            return type == null ? compiledText(index) : type.file.pool.utf8(index);
        }

        @Previous("getLongAt")
        private native long compiledNumber(int index);

        @Replace
        long getLongAt(int index) {
            DefinedClass type = DefinedClass.of(owner);
            return type == null ? compiledNumber(index) : type.file.pool.number(index);
        }
    }
}
