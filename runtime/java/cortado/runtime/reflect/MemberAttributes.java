package cortado.runtime.reflect;

/** What few members have. The compiler makes one for all members of the {@link MemberTable} that have the same. */
final class MemberAttributes {
    byte[] annotations;
    byte[] typeAnnotations;
    byte[] parameterAnnotations;
    byte[] annotationDefault;
    String[] parameterNames;
    int[] parameterFlags;

    private MemberAttributes() {}

    /** Sets what the JDK's constructors do not take. */
    void complete(ExecutablePatch root) {
        root.typeAnnotations = typeAnnotations;
        root.parameterNames = parameterNames;
        root.parameterFlags = parameterFlags;
    }
}
