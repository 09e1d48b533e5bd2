import java.util.List;

/** Probes classes that mention others, whose names start with Absent and whose files the test deletes. */
public class OptionalParts {
    static class AbsentType {}

    static class AbsentException extends Exception {
        private static final long serialVersionUID = 1;
    }

    static class Catching {
        static void risky() throws Exception {}

        static String run() {
            try {
                risky();
                return "ran";
            } catch (AbsentException absent) {
                return "caught";
            } catch (Exception other) {
                return "failed";
            }
        }
    }

    static class Heir extends Catching {}

    /** It links, since verifying it needs no missing class. */
    static class Mentioning {
        public int count;
        AbsentType part;

        public static String present() {
            return "present";
        }

        void take(AbsentType absent) {}
    }

    static class Throwing {
        public Throwing() throws AbsentException {}

        class Inner extends AbsentType {}
    }

    record Holding(AbsentType part) {}

    interface Probe {
        Object run() throws Exception;
    }

    static void probe(String label, Probe probe) throws Exception {
        try {
            System.out.println(label + ": " + probe.run());
        } catch (NoClassDefFoundError missing) {
            System.out.println(label + " needs a missing class");
        }
    }

    public static void main(String[] args) throws Exception {
        probe("loading", () -> Class.forName("OptionalParts$Catching", false, OptionalParts.class.getClassLoader()));
        probe("initialising", () -> Class.forName("OptionalParts$Catching"));
        probe("calling", () -> Catching.run());
        probe("subclass", () -> new Heir().getClass());
        probe("mentioning", () -> Mentioning.present());
        for (Class<?> type : List.of(Mentioning.class, Throwing.class, Holding.class)) {
            probe("public fields", () -> type.getFields().length);
            probe("fields", () -> type.getDeclaredFields().length);
            probe("public methods", () -> type.getMethods().length);
            probe("methods", () -> type.getDeclaredMethods().length);
            probe("constructors", () -> type.getConstructors().length);
            probe("classes", () -> type.getDeclaredClasses().length);
            probe("components", () -> type.getRecordComponents() == null);
        }
    }
}
