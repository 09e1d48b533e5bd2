package cortado.runtime.reflect;

import cortado.runtime.Advice;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Cold;
import java.io.Serializable;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Reports the misses of reflection, each with flags that also cover the classes that are likely to follow. */
@Cold
public final class ReflectionMisses {
    /** Whether the program has read a class's description from a stream of objects. */
    static boolean readsStreams;

    private ReflectionMisses() {}

    public static LinkageError ofClass(String name) {
        Advice advice = new Advice();
        if (readsStreams && name.startsWith("java.")) {
            advice.reflect(name);
        } else {
            advice.reflectPackageOf(name);
        }
        return report("the class " + name + " exists but was", advice);
    }

    /** {@code subject} ends in its verb. */
    public static LinkageError of(String subject, Class<?> type) {
        return report(subject, open(type, new Advice()));
    }

    /** {@code type} is {@code asked} or one of its supertypes, whose members are all listed once it is open. */
    static LinkageError ofListing(Class<?> type, Class<?> asked, boolean inheritsMethods) {
        Advice advice = open(asked, new Advice());
        if (!hasClassFile(asked)) {
            open(type, advice);
        }
        if (inheritsMethods) {
            openJdkSupertypes(asked, advice);
        }
        return report("the members of " + type.getName() + " were", advice);
    }

    static LinkageError ofMember(Member member) {
        Class<?> holder = member.getDeclaringClass();
        Advice advice = open(holder, new Advice());
        if (!isApplication(holder) && member instanceof Method) {
            openJdkSupertypes(holder, advice);
        }
        return report(describe(member) + " was", advice);
    }

    private static String describe(Member member) {
        String holder = member.getDeclaringClass().getName();
        if (!(member instanceof Executable code)) {
            return "the field " + holder + "." + member.getName();
        }
        StringBuilder text = new StringBuilder(code instanceof Method ? "the method " : "the constructor ");
        text.append(code instanceof Method ? holder + "." + code.getName() : holder).append('(');
        Class<?>[] parameters = ExecutablePatch.of(code).getSharedParameterTypes();
        for (int i = 0; i < parameters.length; i++) {
            text.append(i == 0 ? "" : ", ").append(parameters[i].getTypeName());
        }
        return text.append(')').toString();
    }

    static LinkageError ofProxy(Class<?>[] interfaces) {
        StringBuilder joined = new StringBuilder();
        for (Class<?> implemented : interfaces) {
            joined.append(joined.isEmpty() ? "" : "&").append(implemented.getName());
        }
        String names = joined.toString();
        Advice advice = interfaces.length == 1 ? open(interfaces[0], new Advice()) : new Advice().reflect(names);
        return report("a proxy class for " + names + " was", advice);
    }

    private static boolean hasClassFile(Class<?> type) {
        ClassMembers members = ClassMembers.membersOf(type);
        return !type.isArray() && !members.isGenerated() && !members.isStandIn();
    }

    private static boolean isApplication(Class<?> type) {
        return ClassPatch.of(type).isApplication();
    }

    private static Advice open(Class<?> type, Advice advice) {
        if (!hasClassFile(type)) {
            // No pattern names such a class, but its methods are linked with those of its interfaces.
            for (Class<?> implemented : type.isArray() ? new Class<?>[0] : type.getInterfaces()) {
                open(implemented, advice);
            }
            return advice;
        }
        // All of java.lang would take megabytes, and a pattern opens only the JDK's public classes.
        String name = type.getName();
        boolean isInJavaLang = name.startsWith("java.lang.") && name.lastIndexOf('.') == "java.lang".length();
        if (isInJavaLang || !isApplication(type) && !Modifier.isPublic(type.getModifiers())) {
            advice.reflect(name);
        }
        return isInJavaLang ? advice : advice.reflectPackageOf(name);
    }

    /** Opening a class opens its supertypes on the class path, but not those in the JDK. */
    private static void openJdkSupertypes(Class<?> type, Advice advice) {
        Class<?>[] interfaces = type.getInterfaces();
        for (int i = 0; i <= interfaces.length; i++) {
            Class<?> above = i < interfaces.length ? interfaces[i] : type.getSuperclass();
            if (above == null || above == Object.class || above == Serializable.class || above == Cloneable.class) {
                continue;
            }
            boolean isCovered = Modifier.isPublic(above.getModifiers()) && advice.reflectsPackageOf(above.getName());
            if (!isApplication(above) && hasClassFile(above) && !isCovered) {
                advice.reflect(above.getName());
            }
            openJdkSupertypes(above, advice);
        }
    }

    private static LinkageError report(String subject, Advice advice) {
        if (readsStreams) {
            advice.add("-D", "cortado.link=serial-forms");
        }
        return advice.after(subject.concat(" not linked for reflection"));
    }
}
