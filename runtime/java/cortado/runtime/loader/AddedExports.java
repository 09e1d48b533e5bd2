package cortado.runtime.loader;

import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;

/** The JDK's internal packages that a manifest's {@code Add-Exports} opens to reflection from the class path. */
public final class AddedExports {
    private AddedExports() {}

    /** Whether code of the class path may use the public members of this class, if it is public. */
    @Inline
    public static boolean isVisible(Class<?> type) {
        Module module = type.getModule();
        return module.isExported(type.getPackageName()) || include(module.getName(), type.getPackageName());
    }

    @Inline
    static boolean include(String module, String packageName) {
        return exist() && isListed(module + "/" + packageName);
    }

    @Fold
    private static boolean exist() {
        return read().length > 0;
    }

    private static boolean isListed(String export) {
        for (String listed : read()) {
            if (listed.equals(export)) {
                return true;
            }
        }
        return false;
    }

    @Fold
    @BuildTime("addedExports")
    private static native String[] read();
}
