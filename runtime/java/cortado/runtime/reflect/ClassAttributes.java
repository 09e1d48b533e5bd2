package cortado.runtime.reflect;

import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Provided;
import cortado.runtime.link.Replace;
import java.lang.reflect.Executable;
import java.lang.reflect.RecordComponent;

/** What a class file says of the class as a whole, over the fields that the compiler fills. */
@Patch("java/lang/Class")
final class ClassAttributes {
    @Provided
    private String genericSignature;

    @Provided
    private byte[] rawAnnotations;

    @Provided
    private byte[] rawTypeAnnotations;

    @Provided
    private RecordComponent[] recordComponents;

    @Provided
    private Executable enclosingMember;

    /** Null if the class is its own. */
    @Provided
    private ClassAttributes nestHost;

    @Provided
    private ClassAttributes[] nestMembers;

    @Provided
    private Class<?>[] permittedSubclasses;

    @Provided
    private Class<?>[] declaredClasses;

    /** The name of a member class that cannot be loaded. The compiler writes this. */
    private String missingMemberClass;

    @Provided
    int fileFlags;

    @Provided
    private int fileVersion;

    /** By the indices that the compiler gave them: the texts that annotations use, and numbers as their two halves. */
    Object[] annotationConstants;

    @Inline
    static ClassAttributes attributesOf(Class<?> type) {
        return (ClassAttributes) (Object) type;
    }

    @Replace
    private String getGenericSignature0() {
        return genericSignature == null ? null : ClassSignatures.expand(genericSignature, (Class<?>) (Object) this);
    }

    @Replace
    byte[] getRawAnnotations() {
        return rawAnnotations;
    }

    @Replace
    byte[] getRawTypeAnnotations() {
        return rawTypeAnnotations;
    }

    @Replace
    Annotations.Constants getConstantPool() {
        return Annotations.Constants.of(this);
    }

    @Replace
    private RecordComponent[] getRecordComponents0() {
        RecordComponent[] components = recordComponents.clone();
        ((ClassMembers) (Object) this).requireFieldTypes();
        return components;
    }

    @Replace
    MethodPatch getEnclosingMethod() {
        return (Object) enclosingMember instanceof MethodPatch method ? method.copy() : null;
    }

    @Replace
    ConstructorPatch getEnclosingConstructor() {
        return (Object) enclosingMember instanceof ConstructorPatch constructor ? constructor.copy() : null;
    }

    @Replace
    ClassAttributes getNestHost() {
        return nestHost == null ? this : nestHost;
    }

    @Replace
    ClassAttributes[] getNestMembers() {
        ClassAttributes host = getNestHost();
        ClassAttributes[] nest = new ClassAttributes[host.nestMembers == null ? 1 : host.nestMembers.length + 1];
        for (int index = 0; index < nest.length; index++) {
            nest[index] = index == 0 ? host : host.nestMembers[index - 1];
        }
        return nest;
    }

    @Replace
    Class<?>[] getPermittedSubclasses() {
        return permittedSubclasses == null ? null : permittedSubclasses.clone();
    }

    @Replace
    Class<?>[] getDeclaredClasses() {
        Class<?>[] classes = declaredClasses == null ? new Class<?>[0] : declaredClasses.clone();
        ClassMembers.refuseIfMissing(missingMemberClass);
        return classes;
    }

    @Replace
    @Jdk(since = 21)
    private int getClassAccessFlagsRaw0() {
        return fileFlags;
    }

    @Replace
    @Jdk(since = 21)
    private int getClassFileVersion0() {
        return fileVersion;
    }

    @Replace
    Object[] getSigners() {
        return null;
    }
}
