package cortado.runtime.security;

import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.security.AccessControlContext;
import java.security.Permission;
import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;

/** There is no security manager, so a privileged action just runs. */
@Patch("java/security/AccessController")
@Jdk(until = 23)
@SuppressWarnings("removal")
final class AccessControllerPatch {
    @Replace
    @Inline
    static Object doPrivileged(PrivilegedAction<?> action) {
        return action.run();
    }

    @Replace
    @Inline
    static Object doPrivileged(PrivilegedAction<?> action, AccessControlContext context) {
        return action.run();
    }

    @Replace
    @Inline
    static Object doPrivileged(PrivilegedAction<?> action, AccessControlContext context, Permission[] permissions) {
        return action.run();
    }

    @Replace
    @Inline
    static Object doPrivileged(PrivilegedExceptionAction<?> action) throws PrivilegedActionException {
        try {
            return action.run();
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception checked) {
            throw new PrivilegedActionException(checked);
        }
    }

    @Replace
    @Inline
    static Object doPrivileged(PrivilegedExceptionAction<?> action, AccessControlContext context)
            throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Replace
    @Inline
    static Object doPrivileged(
            PrivilegedExceptionAction<?> action, AccessControlContext context, Permission[] permissions)
                    throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Replace
    private static AccessControlContext getStackAccessControlContext() {
        return null;
    }

    @Replace
    static AccessControlContext getInheritedAccessControlContext() {
        return null;
    }
}
