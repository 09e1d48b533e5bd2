// Covers what a program asks about its virtual machine, and the failures that a virtual machine words itself.
import java.lang.management.*;
import java.lang.module.ModuleFinder;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

public class Introspection {
    int plain;
    volatile long wide;
    volatile String text;

    public static void main(String[] args) throws Exception {
        beans();
        threads();
        Package own = Introspection.class.getPackage();
        System.out.println(own == ClassLoader.getSystemClassLoader().getDefinedPackage(""));
        System.out.println(ClassLoader.getSystemClassLoader().getDefinedPackage(String.class.getPackage().getName()));
        System.out.println(Introspection.class.getResource("Introspection.class") != null);
        System.out.println(RandomGeneratorFactory.of("Xoshiro256PlusPlus").create(42L).nextInt() + " "
                + RandomGenerator.getDefault().nextInt(1));
        modules();
        failures();
    }

    static void modules() {
        ModuleLayer boot = ModuleLayer.boot();
        System.out.println(ModuleFinder.ofSystem().find("none") + " " + boot.findModule("none") + " "
                + ModuleFinder.ofSystem().findAll().size() + " " + boot.findModule("java.se"));
        Module sql = boot.findModule("java.sql").orElseThrow();
        System.out.println((sql == java.sql.Date.class.getModule()) + " " + (sql.getLayer() == boot) + " "
                + new TreeSet<>(sql.getPackages()) + " " + sql.getDescriptor().uses());
        System.out.println(boot.modules().stream().map(Module::getName).sorted().toList());
        System.out.println(boot.configuration().findModule("java.sql.rowset").orElseThrow().reads().size());
        for (String name : new String[] {"java.util", "com.sun.crypto.provider", "no.such"}) {
            System.out.println(name + " " + Object.class.getModule().isExported(name));
        }
    }

    static void beans() {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        long age = System.currentTimeMillis() - runtime.getStartTime();
        System.out.println(runtime.getSpecVersion() + " " + (Math.abs(age - runtime.getUptime()) < 60_000) + " "
                + (age < 3_600_000) + " " + runtime.getSystemProperties().get("file.separator").length());
        OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
        System.out.println(system.getName().equals(System.getProperty("os.name")) + " " + system.getObjectName());
        System.out.println(ManagementFactory.getGarbageCollectorMXBeans().get(0).getMemoryPoolNames().length > 0);
        System.out.println(ManagementFactory.getMemoryPoolMXBeans().stream()
                .anyMatch(pool -> pool.getType() == MemoryType.HEAP));
    }

    static void threads() {
        Thread main = Thread.currentThread();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        System.out.println(threads.getThreadCount() - threads.getDaemonThreadCount() + " " + Thread.activeCount() + " "
                + Arrays.stream(threads.getAllThreadIds()).anyMatch(id -> id == main.getId()) + " "
                + Thread.getAllStackTraces().containsKey(main) + " " + new Thread().getStackTrace().length);
        LockSupport.parkUntil(-9_000_000_000_000L);
    }

    static void failures() {
        copy(new int[1], new long[1]);
        copy(new String[1], new int[1]);
        copy("text", new int[1]);
        copy(new int[1], "text");
        Introspection holder = new Introspection();
        attempt(() -> Introspection.class.getDeclaredField("wide").getInt(holder));
        attempt(() -> Introspection.class.getDeclaredField("text").getInt(holder));
        attempt(() -> {
            Introspection.class.getDeclaredField("plain").setLong(holder, 4);
            return holder.plain;
        });
        attempt(() -> AtomicIntegerFieldUpdater.newUpdater(Introspection.class, "plain"));
        attempt(() -> AtomicIntegerFieldUpdater.newUpdater(Introspection.class, "wide"));
        attempt(() -> AtomicReferenceFieldUpdater.newUpdater(Introspection.class, Object.class, "text"));
        attempt(() -> AtomicReferenceFieldUpdater.newUpdater(Introspection.class, long.class, "wide"));
        attempt(() -> AtomicReferenceFieldUpdater.newUpdater(Introspection.class, int.class, "wide"));
        attempt(() -> StackWalker.getInstance().getCallerClass());
        attempt(() -> StackWalker.getInstance().walk(frames -> frames.findFirst().get().getDeclaringClass()));
    }

    static void copy(Object source, Object target) {
        attempt(() -> {
            System.arraycopy(source, 0, target, 0, 1);
            return target;
        });
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }
}
