package cortado.runtime.loader;

import cortado.runtime.Stage;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.util.HashMap;
import java.util.Map;

/**
 * The assertion status of the application's class loader. Each {@code assert} is compiled in or out, so a change is
 * refused if it concerns a class that has one. No other loader has classes, so its status concerns none.
 */
public final class Assertions {
    /** The classes whose status has been used at build time. */
    @Cache
    private static Decision decisions;

    /** Null until the program changes something. */
    private static Assertions current;

    private final Map<String, Boolean> ofClasses = new HashMap<>();

    /** The unnamed package has the key null. */
    private final Map<String, Boolean> ofPackages = new HashMap<>();

    /** Null for as long as it is that of the build. */
    private Boolean byDefault;

    private Assertions() {}

    private static final class Decision {
        final String className;
        final boolean isEnabled;
        final Decision next;

        Decision(String className, boolean isEnabled, Decision next) {
            this.className = className;
            this.isEnabled = isEnabled;
            this.next = next;
        }
    }

    /** The status of a class of the application, given the one that it was built with. */
    @Cache
    public static boolean statusOf(Class<?> type, boolean asBuilt) {
        if (Stage.isBuildTime()) {
            decisions = new Decision(type.getName(), asBuilt, decisions);
            return asBuilt;
        }
        return current == null ? asBuilt : current.statusOf(type.getName(), asBuilt);
    }

    private boolean statusOf(String className, boolean asBuilt) {
        Boolean status = ofClasses.get(className);
        int end = className.lastIndexOf('.');
        if (status == null && end < 0) {
            status = ofPackages.get(null);
        }
        for (; status == null && end > 0; end = className.lastIndexOf('.', end - 1)) {
            status = ofPackages.get(className.substring(0, end));
        }
        return status != null ? status : byDefault != null ? byDefault : asBuilt;
    }

    /** A copy of the current settings, to be changed and then {@linkplain #applyTo applied}. */
    private static Assertions draft() {
        Assertions draft = new Assertions();
        if (current != null) {
            draft.ofClasses.putAll(current.ofClasses);
            draft.ofPackages.putAll(current.ofPackages);
            draft.byDefault = current.byDefault;
        }
        return draft;
    }

    private void applyTo(Object loader) {
        if (loader != BuiltInLoader.APPLICATION) {
            return;
        }
        for (Decision decision = decisions; decision != null; decision = decision.next) {
            if (statusOf(decision.className, decision.isEnabled) != decision.isEnabled) {
                throw Unsupported.feature("changing the assertion status of " + decision.className
                        + " at run time; build " + (decision.isEnabled ? "without" : "with") + " --enable-assertions");
            }
        }
        current = this;
    }

    @Patch("java/lang/ClassLoader")
    static final class LoaderPatch {
        @Replace
        @RunTimeOnly
        void setDefaultAssertionStatus(boolean isEnabled) {
            Assertions draft = draft();
            draft.byDefault = isEnabled;
            draft.applyTo(this);
        }

        @Replace
        @RunTimeOnly
        void setPackageAssertionStatus(String name, boolean isEnabled) {
            Assertions draft = draft();
            draft.ofPackages.put(name, isEnabled);
            draft.applyTo(this);
        }

        @Replace
        @RunTimeOnly
        void setClassAssertionStatus(String name, boolean isEnabled) {
            Assertions draft = draft();
            draft.ofClasses.put(name, isEnabled);
            draft.applyTo(this);
        }

        @Replace
        @RunTimeOnly
        void clearAssertionStatus() {
            Assertions cleared = new Assertions();
            cleared.byDefault = false;
            cleared.applyTo(this);
        }
    }
}
