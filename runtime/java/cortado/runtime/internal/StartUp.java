package cortado.runtime.internal;

import cortado.runtime.host.Host;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.lang.SystemPatch;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** What the JDK's internal classes expect a JVM to have set up before {@code main}. */
final class StartUp {
    private StartUp() {}

    @Patch("jdk/internal/misc/VM")
    static final class VmPatch {
        private static final int BOOTED = 4;

        /** All that lies outside the heap must fit in this many bytes. */
        private static final long LINEAR_MEMORY = 1L << 31;

        @Alias
        private static int initLevel;

        @Alias
        private static long directMemory;

        /** No options were given to a virtual machine. */
        @Replace
        static String[] getRuntimeArguments() {
            return new String[0];
        }

        @Replace
        private static void initialize() {
            directMemory = LINEAR_MEMORY;
            initLevel = BOOTED;
        }

        @Replace
        @Inline
        static String getSavedProperty(String key) {
            return SystemProperties.initial(key);
        }

        @Replace
        static boolean isSetUID() {
            return false;
        }

        /** The nanoseconds since that second of the epoch, or -1 if it is too far off. */
        @Replace
        static long getNanoTimeAdjustment(long seconds) {
            long now = Host.epochNanos();
            return Math.abs(now / 1_000_000_000 - seconds) < 1L << 32 ? now - seconds * 1_000_000_000 : -1;
        }
    }

    /** Class data sharing is off. */
    @Patch("jdk/internal/misc/CDS")
    static final class CdsPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static void initializeFromArchive(Class<?> type) {}

        /** Fixes the iteration order of {@code Set.of} and {@code Map.of}, so that they can be made at build time. */
        @Replace
        static long getRandomSeedForDumping() {
            return 0x5eed_1234_5678L;
        }
    }

    @Patch("jdk/internal/misc/UnsafeConstants")
    static final class UnsafeConstantsPatch {
        @Alias
        static int ADDRESS_SIZE0;

        @Alias
        static int PAGE_SIZE;

        @Alias
        static boolean UNALIGNED_ACCESS;

        @Replace("<clinit>")
        static void initialize() {
            ADDRESS_SIZE0 = 8;
            PAGE_SIZE = 4096;
            UNALIGNED_ACCESS = true;
        }
    }

    /** Its methods only pass their arguments on to {@code Unsafe}. */
    @Patch("jdk/internal/misc/ScopedMemoryAccess")
    @Inline
    static final class ScopedMemoryAccessPatch {}

    @Patch("jdk/internal/access/JavaLangAccess")
    interface JavaLangAccess {}

    @Patch("jdk/internal/access/SharedSecrets")
    @Cache
    static final class SharedSecretsPatch {
        @Alias
        static JavaLangAccess javaLangAccess;

        @Replace
        static JavaLangAccess getJavaLangAccess() {
            return LangAccess.INSTANCE;
        }

        @Replace
        @Inline
        private static void ensureClassInitialized(Class<?> type) {
            ClassPatch.of(type).initialize();
        }
    }

    private static final class LangAccess {
        static final JavaLangAccess INSTANCE;

        static {
            SystemPatch.setJavaLangAccess();
            INSTANCE = SharedSecretsPatch.javaLangAccess;
        }
    }

    /** {@code System} needs this class, and making the properties may initialise that, so this must read none. */
    @Patch("jdk/internal/misc/InternalLock")
    @Jdk(since = 19, until = 23)
    static final class InternalLockPatch {
        @Alias
        static boolean CAN_USE_INTERNAL_LOCK;

        @Replace("<clinit>")
        static void initialize() {
            CAN_USE_INTERNAL_LOCK = true;
        }
    }

    @Patch("jdk/internal/reflect/Reflection")
    static final class ReflectionPatch {
        /** No member is hidden from reflection. */
        @Replace("<clinit>")
        static void initialize() {}

        /** The linker answers this wherever a call is bound statically. What is left counts as a call by the JDK. */
        @Replace
        static Class<?> getCallerClass() {
            return Object.class;
        }
    }

    /** No tool can attach to a module to read these counters. */
    @Patch("jdk/internal/perf/PerfCounter")
    static final class PerfCounterPatch {
        private long value;

        @Replace
        private PerfCounterPatch(String name, int kind) {}

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        long get() {
            return value;
        }

        @Replace
        void set(long newValue) {
            value = newValue;
        }

        @Replace
        void add(long change) {
            value += change;
        }
    }

    @Patch("java/util/concurrent/atomic/AtomicLong")
    @Jdk(until = 21)
    static final class AtomicLongPatch {
        @Replace("VMSupportsCS8")
        private static boolean swapsLongs() {
            return true;
        }
    }
}
