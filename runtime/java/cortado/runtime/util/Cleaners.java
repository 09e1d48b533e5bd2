package cortado.runtime.util;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;

/**
 * {@code Cleaner}, without its thread. The actions of dead objects run when the program asks for a collection or
 * registers another object, and when a JavaScript host reports their deaths.
 */
public final class Cleaners {
    /** Both are null until an object is watched. The list keeps the watches themselves alive. */
    private static ReferenceQueue<Object> dead;

    private static Watch watches;

    private Cleaners() {}

    static void runDue() {
        while (dead != null && dead.poll() instanceof Watch watch) {
            try {
                watch.cleaning.clean();
            } catch (Throwable ignored) {
                // The specification has a cleaner ignore what an action throws.
            }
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
            Cleaning cleaning = new Cleaning(Objects.requireNonNull(action, "action"));
            if (References.areWeak()) {
                runDue();
                cleaning.watch = Watch.start(object, cleaning);
            }
            return cleaning;
        }
    }

    private static final class Cleaning implements Cleaner.Cleanable {
        private Runnable action;
        Watch watch;

        Cleaning(Runnable action) {
            this.action = action;
        }

        @Override
        public void clean() {
            Runnable due = action;
            action = null;
            if (due != null) {
                if (watch != null) {
                    watch.stop();
                }
                due.run();
            }
        }
    }

    private static final class Watch extends PhantomReference<Object> {
        final Cleaning cleaning;
        private Watch earlier;
        private Watch later;

        private Watch(Object object, Cleaning cleaning) {
            super(object, dead);
            this.cleaning = cleaning;
        }

        static Watch start(Object object, Cleaning cleaning) {
            if (dead == null) {
                dead = new ReferenceQueue<>();
            }
            Watch watch = new Watch(object, cleaning);
            watch.earlier = watches;
            if (watches != null) {
                watches.later = watch;
            }
            watches = watch;
            return watch;
        }

        void stop() {
            clear();
            if (earlier != null) {
                earlier.later = later;
            }
            if (later != null) {
                later.earlier = earlier;
            } else {
                watches = earlier;
            }
            earlier = null;
            later = null;
        }
    }
}
