package cortado.runtime.loader;

import cortado.runtime.Advice;
import cortado.runtime.Table;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.packed.HashedNames;

/**
 * The JDK's internal and anonymous classes are too many for a module to keep their names, so it keeps marks for their
 * packages. A name in such a package counts as absent only if the compiler has ruled it out.
 */
final class InternalClasses {
    /** The JDK appends these to the name of any class or package. The compiler keeps all names that end in one. */
    private static final String[] PROBED_SUFFIXES = {"BeanInfo", "Customizer", "Editor", "Delegate", "package-info"};

    /** The literals that name no class, though their packages are marked. */
    private static final Table<String, String> ABSENT = new Table<>();

    private InternalClasses() {}

    /** For a name that was not found: throws if the JDK may have such a class. */
    static void refuseIfPossible(String name) {
        if (mayInclude(name)) {
            String problem = "the JDK may have a class " + name + ", but it was not linked for reflection";
            Advice advice = new Advice().link(name);
            throw (isAnonymous(name) ? advice : advice.reflectPackageOf(name)).after(problem);
        }
    }

    static boolean mayInclude(String name) {
        return isPossible(name) && ABSENT.get(name) == null;
    }

    @ForEachConstant(value = "ABSENT", isGuess = false, containing = ".")
    static void ruleOut(String literal) {
        if (isPossible(literal) && Classes.find(literal) == null) {
            ABSENT.add(literal, literal);
        }
    }

    private static boolean isPossible(String name) {
        int end = name.lastIndexOf('.') + 1;
        if (end == 0) {
            return false;
        }
        String mark = name.substring(0, end);
        HashedNames marks = Classes.Known.INTERNAL;
        boolean isMarked = marks.includes(mark) || isAnonymous(name) && marks.includes(mark.concat("$"));
        for (int index = 0; isMarked && index < PROBED_SUFFIXES.length; index++) {
            isMarked = !name.endsWith(PROBED_SUFFIXES[index]);
        }
        return isMarked;
    }

    private static boolean isAnonymous(String name) {
        for (int index = 1; index < name.length(); index++) {
            if (name.charAt(index - 1) == '$' && name.charAt(index) >= '0' && name.charAt(index) <= '9') {
                return true;
            }
        }
        return false;
    }
}
