package cortado.runtime.lang;

import cortado.runtime.ClassAction;
import cortado.runtime.SharedStrings;
import cortado.runtime.TypeChecks;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Intrinsic;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Provided;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Assertions;
import java.lang.reflect.Modifier;
import java.util.Map;

/** Class objects, over the fields that the compiler fills. */
@Patch("java/lang/Class")
public final class ClassPatch {
    private static final int MAX_DIMENSIONS = 255;

    @Alias
    @Provided
    private String name;

    @Alias
    @Provided
    private ClassPatch componentType;

    /** Null unless it is unusual. */
    @Provided
    private String simpleBinaryName;

    /** Its module and its loader, in HotSpot's words. */
    @Provided
    private String home;

    @Provided
    private int declaredModifiers;

    @Provided
    private int traits;

    @Provided
    private ClassPatch superclass;

    @Provided
    private ClassPatch[] directInterfaces;

    @Provided
    private ClassPatch declaringClass;

    @Provided
    private ClassPatch enclosingClass;

    /** For an enum, calls {@code values}. */
    @Provided
    private ClassAction enumValues;

    /** Initialises the class; null if that runs no code. */
    @Provided
    private ClassAction initializer;

    /** The numbers of its instances' classes lie in this range. */
    @Provided
    private int firstNumber;

    @Provided
    private int numberCount;

    /** A bit for each number of the range; null if all would be set. */
    @Provided
    private byte[] members;

    /** The class of arrays of this one, once there is such a class object. */
    private ClassPatch arrayClass;

    @Alias
    private Object[] enumConstants;

    @Alias
    private String packageName;

    /** Makes the class object of an array type that the compiler did not foresee. */
    private static ClassPatch newArrayClass(ClassPatch component) {
        if (component.name.lastIndexOf('[') + 1 == MAX_DIMENSIONS) {
            throw new IllegalArgumentException();
        }
        ClassPatch array = (ClassPatch) copy(Object[].class);
        array.name = component.isArray() ? "[" + component.name : "[L" + component.name + ";";
        array.componentType = component;
        array.home = component.home;
        array.declaredModifiers = array.declaredModifiers & ~Modifier.PUBLIC
                | component.declaredModifiers & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE);
        array.arrayClass = null;
        return array;
    }

    @Intrinsic("clone")
    private static native Object copy(Object original);

    @Inline
    public static ClassPatch of(Class<?> type) {
        return (ClassPatch) (Object) type;
    }

    /** The class of arrays of this reference type. */
    @Fold
    @BuildTime("arrayClass")
    public Class<?> referenceArrayType() {
        if (arrayClass == null) {
            arrayClass = newArrayClass(this);
        }
        return (Class<?>) (Object) arrayClass;
    }

    @Inline
    public void initialize() {
        if (initializer != null) {
            initializer.run();
        }
    }

    /** Null if initialising the class runs no code. */
    public ClassAction initializer() {
        return initializer;
    }

    /** Whether the class comes from the class path, and not from the JDK. */
    @Inline
    public boolean isApplication() {
        return (traits & ClassTraits.APPLICATION) != 0;
    }

    /** For {@code Object}, how many classes have instances. */
    public int numberCount() {
        return numberCount;
    }

    @Inline
    public String home() {
        return home;
    }

    public boolean hasOwnInitializer() {
        return (traits & ClassTraits.OWN_INITIALIZER) != 0;
    }

    /** Whether the class comes from the class path, and initialising it or its supertypes runs any code. */
    public boolean hasApplicationInitializer() {
        return (traits & ClassTraits.ANY_INITIALIZER) != 0;
    }

    /** Whether the class itself is declared to implement {@code Comparable} of itself. */
    public boolean isComparableToItself() {
        return (traits & ClassTraits.COMPARABLE_TO_ITSELF) != 0;
    }

    @Replace
    @BuildTime("primitiveClass")
    static native Class<?> getPrimitiveClass(String name);

    @Replace
    @Inline
    String getName() {
        return name;
    }

    @Replace
    String getSimpleName() {
        return getSimpleName0();
    }

    @Alias
    private native String getSimpleName0();

    @Replace
    String getCanonicalName() {
        if (isArray()) {
            String component = componentType.getCanonicalName();
            return component == null ? null : component + "[]";
        }
        if ((traits & (ClassTraits.HIDDEN | ClassTraits.LOCAL_OR_ANONYMOUS)) != 0) {
            return null;
        }
        String outer = declaringClass == null ? null : declaringClass.getCanonicalName();
        return declaringClass == null ? name : outer == null ? null : outer + "." + getSimpleBinaryName0();
    }

    /** The JDK compares these names by identity, as when serialization looks for an inherited hook. */
    @Replace
    @Cache
    String getPackageName() {
        if (isArray()) {
            return componentType.getPackageName();
        }
        if (packageName == null) {
            int end = Math.max(0, name.lastIndexOf('.'));
            packageName = SharedStrings.share(isPrimitive() ? "java.lang" : name.substring(0, end));
        }
        return packageName;
    }

    @Replace
    private String getSimpleBinaryName0() {
        boolean isSuffix = (traits & ClassTraits.SIMPLE_NAME_IS_SUFFIX) != 0;
        return isSuffix ? name.substring(name.lastIndexOf('$') + 1) : simpleBinaryName;
    }

    @Replace
    int getModifiers() {
        return declaredModifiers;
    }

    @Replace
    @Inline
    boolean isArray() {
        return componentType != null;
    }

    @Replace
    @Inline
    ClassPatch getComponentType() {
        return componentType;
    }

    @Replace
    boolean isInterface() {
        return (declaredModifiers & Modifier.INTERFACE) != 0;
    }

    @Replace
    @Inline
    boolean isPrimitive() {
        return (traits & ClassTraits.PRIMITIVE) != 0;
    }

    @Replace
    boolean isHidden() {
        return (traits & ClassTraits.HIDDEN) != 0;
    }

    @Replace
    private boolean isRecord0() {
        return (traits & ClassTraits.RECORD) != 0;
    }

    @Replace
    private boolean hasEnclosingMethodInfo() {
        return (traits & ClassTraits.LOCAL_OR_ANONYMOUS) != 0;
    }

    @Replace
    @Fold
    boolean desiredAssertionStatus() {
        return isApplication()
                && Assertions.statusOf((Class<?>) (Object) this, (traits & ClassTraits.ASSERTIONS) != 0);
    }

    @Replace
    ClassPatch getSuperclass() {
        return superclass;
    }

    @Replace
    private ClassPatch[] getInterfaces(boolean copies) {
        return directInterfaces.clone();
    }

    @Replace
    private ClassPatch getDeclaringClass0() {
        return declaringClass;
    }

    @Replace
    ClassPatch getEnclosingClass() {
        return enclosingClass;
    }

    @Replace
    @BuildTime("isInstance")
    boolean isInstance(Object object) {
        if (object == null) {
            return false;
        }
        if (componentType != null && !componentType.isPrimitive()) {
            return TypeChecks.isInstance(object, (Class<?>) (Object) this);
        }
        int index = classNumber(object) - firstNumber;
        return index >= 0 && index < numberCount && (members == null || (members[index >> 3] >> (index & 7) & 1) != 0);
    }

    @Intrinsic("classNumber")
    private static native int classNumber(Object object);

    @Replace
    boolean isAssignableFrom(ClassPatch other) {
        if (other == this) {
            return true;
        }
        if (other.isPrimitive()) {
            return false;
        }
        if (isArray()) {
            return other.isArray() && componentType.isAssignableFrom(other.componentType);
        }
        if (isInterface()) {
            for (ClassPatch implemented : other.directInterfaces) {
                if (isAssignableFrom(implemented)) {
                    return true;
                }
            }
        }
        return this == of(Object.class) || other.superclass != null && isAssignableFrom(other.superclass);
    }

    @Replace
    @Cache
    Object[] getEnumConstantsShared() {
        if (enumConstants == null && enumValues != null) {
            enumConstants = (Object[]) enumValues.run();
        }
        return enumConstants;
    }

    @Alias
    @Cache
    native Map<String, Object> enumConstantDirectory();
}
