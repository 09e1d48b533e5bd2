package cortado.runtime.sql;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** There is one class loader, so every caller may use every driver, and none need be found again by its name. */
@Patch("java/sql/DriverManager")
final class DriverManagerPatch {
    @Replace
    private static boolean isDriverAllowed(java.sql.Driver driver, ClassLoader loader) {
        return driver != null;
    }
}
