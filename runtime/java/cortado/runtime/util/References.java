package cortado.runtime.util;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.ref.Cleaner;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;

/** WebAssembly has no weak references, so all references are strong, and only the program clears or enqueues them. */
final class References {
    private References() {}

    @Patch("java/lang/ref/Reference")
    static class ReferencePatch {
        @Alias
        Object referent;

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        private boolean refersTo0(Object object) {
            return referent == object;
        }

        @Replace
        private void clear0() {
            referent = null;
        }
    }

    @Patch("java/lang/ref/PhantomReference")
    static final class PhantomReferencePatch extends ReferencePatch {
        @Replace
        private boolean refersTo0(Object object) {
            return referent == object;
        }

        @Replace
        @Jdk(since = 24)
        private void clear0() {
            referent = null;
        }
    }

    @Patch("java/lang/ref/Cleaner")
    static final class CleanerPatch {
        @Replace
        private CleanerPatch() {}

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static CleanerPatch create() {
            return new CleanerPatch();
        }

        @Replace
        static CleanerPatch create(ThreadFactory factory) {
            Objects.requireNonNull(factory, "threadFactory");
            return new CleanerPatch();
        }

        @Replace
        Cleaner.Cleanable register(Object object, Runnable action) {
            Objects.requireNonNull(object, "obj");
            return new Cleaning(Objects.requireNonNull(action, "action"));
        }
    }

    private static final class Cleaning implements Cleaner.Cleanable {
        private Runnable action;

        Cleaning(Runnable action) {
            this.action = action;
        }

        @Override
        public void clean() {
            Runnable due = action;
            action = null;
            if (due != null) {
                due.run();
            }
        }
    }

    @Patch("jdk/internal/vm/ContinuationSupport")
    @Jdk(since = 19)
    static final class ContinuationSupportPatch {
        @Replace
        private static boolean isSupported0() {
            return false;
        }
    }
}
