package cortado.runtime.io;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;

/**
 * In these JDKs a buffered stream has a lock that asks for the current thread, so no initialiser that reads through one
 * could run at build time. Without that lock the stream uses its monitor.
 */
@Patch("java/io/BufferedInputStream")
@Jdk(since = 19, until = 23)
final class BufferedInputPatch {
    private BufferedInputPatch() {}

    @Redirect("jdk/internal/misc/InternalLock")
    static InternalLock newLockOrNull() {
        return Stage.isBuildTime() ? null : InternalLock.newLockOrNull();
    }

    @Patch("jdk/internal/misc/InternalLock")
    @Jdk(since = 19, until = 23)
    static final class InternalLock {
        @Alias
        static native InternalLock newLockOrNull();
    }
}
