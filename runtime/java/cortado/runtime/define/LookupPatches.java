package cortado.runtime.define;

import cortado.runtime.invoke.Converted;
import cortado.runtime.invoke.LookupPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.util.Objects;

/** Lets a {@code Lookup} define classes, hidden or not, in the package of its own. */
final class LookupPatches {
    private LookupPatches() {}

    @Patch("java/lang/invoke/MethodHandles$Lookup")
    @ForDefinedClasses
    static final class Lookup {
        @Alias
        Class<?> lookupClass;

        @Alias
        int allowedModes;

        @Alias
        private static native Lookup in(Class<?> lookupClass, int modes);

        @Alias
        private native boolean hasFullPrivilegeAccess();

        @Previous("findClass")
        private native Class<?> findCompiled(String name) throws ClassNotFoundException;

        @Replace
        Class<?> findClass(String name) throws ClassNotFoundException {
            DefinedClass type = DefinedClass.of(lookupClass);
            return type == null ? findCompiled(name) : Namespace.load(type.origin.loader, name);
        }

        @Replace
        Class<?> defineClass(byte[] bytes) throws IllegalAccessException {
            if ((allowedModes & MethodHandles.Lookup.PACKAGE) == 0) {
                throw new IllegalAccessException("Lookup does not have PACKAGE access");
            }
            return define(Origin.beside(lookupClass, false), bytes);
        }

        @Replace
        Lookup defineHiddenClass(byte[] bytes, boolean initializes, ClassOption[] options)
                throws IllegalAccessException {
            return defineHidden(bytes, null, initializes, options);
        }

        @Replace
        Lookup defineHiddenClassWithClassData(byte[] bytes, Object data, boolean initializes, ClassOption[] options)
                throws IllegalAccessException {
            return defineHidden(bytes, Objects.requireNonNull(data), initializes, options);
        }

        private Lookup defineHidden(byte[] bytes, Object data, boolean initializes, ClassOption[] options)
                throws IllegalAccessException {
            if (!hasFullPrivilegeAccess()) {
                throw new IllegalAccessException(this + " does not have full privilege access");
            }
            Origin origin = Origin.beside(lookupClass, true);
            origin.data = data;
            for (ClassOption option : options) {
                if (Objects.requireNonNull(option) == ClassOption.NESTMATE) {
                    origin.nestmate = lookupClass;
                }
            }
            Class<?> type = define(origin, bytes);
            if (initializes) {
                Initialization.ensure(type);
            }
            return in(type, LookupPatch.FULL_ACCESS);
        }

        private Class<?> define(Origin origin, byte[] bytes) {
            ClassFile file = new ClassFile(bytes.clone());
            String name = file.name.replace('/', '.');
            if (!Definitions.packageOf(name).equals(lookupClass.getPackageName())) {
                throw new IllegalArgumentException(name + " not in same package as lookup class");
            }
            return Definitions.define(origin, file);
        }
    }

    @Patch("java/lang/invoke/MethodHandles")
    @ForDefinedClasses
    static final class ClassData {
        @Replace
        static Object classData(Lookup caller, String name, Class<?> type) throws IllegalAccessException {
            if (!name.equals("_")) {
                throw new IllegalArgumentException("name must be \"_\": " + name);
            }
            if ((caller.allowedModes & MethodHandles.Lookup.ORIGINAL) == 0) {
                throw new IllegalAccessException(caller + " does not have ORIGINAL access");
            }
            DefinedClass defined = DefinedClass.of(caller.lookupClass);
            Object data = defined == null ? null : defined.origin.data;
            return data == null ? null : Converted.implicitly(data, type);
        }
    }
}
