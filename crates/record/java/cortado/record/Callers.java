package cortado.record;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads from the stack who has called a hooked method. The tables hold the starts of {@code CLASS.METHOD}. */
final class Callers {
    /** These look up what the program's data or bytecode names, as they do in a module. */
    private static final String[] PROGRAM = {
        "java.io.ObjectInputStream.resolve",
        "java.lang.invoke.ConstantBootstraps",
        "java.lang.invoke.SerializedLambda",
    };

    /** These only pass a request on. */
    private static final String[] RELAYS = {
        "java.io.File",
        "java.lang.Class.forName",
        "java.lang.Class.getResource",
        "java.lang.Class.newInstance",
        "java.lang.ClassLoader",
        "java.lang.Iterable",
        "java.lang.Module.",
        "java.lang.constant.",
        "java.lang.invoke.DelegatingMethodHandle",
        "java.lang.invoke.DirectMethodHandle",
        "java.lang.invoke.Invokers",
        "java.lang.invoke.LambdaForm",
        "java.lang.invoke.MethodHandle.invoke",
        "java.lang.invoke.MethodHandles$Lookup.find",
        "java.lang.invoke.MethodHandles.reflectAs",
        "java.lang.invoke.MethodType.from",
        "java.lang.reflect.Constructor",
        "java.lang.reflect.InvocationHandler",
        "java.lang.reflect.Method",
        "java.lang.reflect.ReflectAccess.newInstance",
        "java.net.URL.",
        "java.net.URLClassLoader.getResource",
        "java.nio.channels.",
        "java.nio.file.FileTree",
        "java.nio.file.Files",
        "java.nio.file.FileSystems.",
        "java.nio.file.spi.FileSystemProvider.new",
        "java.security.AccessController",
        "java.util.Iterator",
        "java.util.Spliterator",
        "java.util.concurrent.atomic.AtomicIntegerFieldUpdater",
        "java.util.concurrent.atomic.AtomicLongFieldUpdater",
        "java.util.concurrent.atomic.AtomicReferenceFieldUpdater",
        "java.util.jar.",
        "java.util.stream.",
        "java.util.zip.",
        "jdk.internal.constant.",
        "jdk.internal.reflect.Delegating",
        "jdk.internal.reflect.Direct",
        "jdk.internal.reflect.Generated",
        "jdk.internal.reflect.Native",
        "jdk.internal.reflect.ReflectionFactory.newInstance",
        "sun.invoke.util.BytecodeDescriptor",
        "sun.misc.Unsafe",
        "sun.reflect.ReflectionFactory.new",
        "sun.reflect.misc.ConstructorUtil",
        "sun.reflect.misc.FieldUtil",
        "sun.reflect.misc.MethodUtil.getMethod",
        "sun.reflect.misc.ReflectUtil",
    };

    private static final String[] SETTING = {
        "java.util.logging.",
        "java.util.prefs.Preferences",
        "javax.management.MBeanServerFactory",
        "javax.xml.",
        "org.xml.sax.helpers.",
    };

    /** The compiler or the runtime does the work of these in another way. */
    private static final String[] REPLACED = {
        "java.io.ObjectStream",
        "java.lang.Class.",
        "java.lang.invoke.",
        "java.lang.reflect.",
        "java.lang.runtime.",
        "java.security.SecureRandom.getDefaultPRNG",
        "java.security.SecureRandom.getThreadSafe",
        "javax.crypto.JceSecurity",
        "jdk.internal.jrtfs.",
        "jdk.internal.loader.",
        "jdk.internal.reflect.",
        "sun.invoke.",
        "sun.launcher.",
        "sun.nio.cs.StandardCharsets",
        "sun.nio.cs.ext.AbstractCharsetProvider",
        "sun.reflect.annotation.",
        "sun.reflect.generics.",
        "sun.reflect.misc.MethodUtil",
        "sun.security.provider.NativePRNG",
        "sun.security.provider.SeedGenerator",
        "sun.util.resources.",
    };

    /** The same, also for what the JDK's other modules look up while they serve these. */
    private static final String[] REPLACED_WITH_CALLEES = {
        "com.sun.org.apache.xerces.internal.impl.dv.SchemaDVFactory",
        "com.sun.org.apache.xml.internal.serializer.Encodings$EncodingInfos",
        "com.sun.org.apache.xml.internal.utils.ObjectPool",
        "com.sun.org.apache.xpath.internal.compiler.FunctionTable",
        "java.lang.management.ManagementFactory.getPlatform",
        "sun.security.jca.ProviderConfig",
    };

    /** These are outside {@code java.base}, but their lookups in the JDK are constants too. */
    private static final String[] LIKE_BASE = {"java.sql.", "sun.misc."};

    /** The frame of a method reference is hidden, and may be the only one that shows the program. */
    private final StackWalker walker = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

    Origin origin() {
        return walker.walk(new Function<Stream<StackFrame>, Origin>() {
            @Override
            public Origin apply(Stream<StackFrame> stack) {
                return originOf(stack.iterator());
            }
        });
    }

    /** Null if the JVM has called the hooked method with nothing on the stack. */
    StackFrame site() {
        return walker.walk(new Function<Stream<StackFrame>, StackFrame>() {
            @Override
            public StackFrame apply(Stream<StackFrame> stack) {
                Iterator<StackFrame> frames = stack.iterator();
                skipToHooked(frames);
                return frames.hasNext() ? frames.next() : null;
            }
        });
    }

    private static Origin originOf(Iterator<StackFrame> frames) {
        Class<?> hooked = skipToHooked(frames).getDeclaringClass().getNestHost();
        boolean isInHooked = true;
        Origin origin = Origin.PROGRAM;
        while (frames.hasNext()) {
            StackFrame frame = frames.next();
            Class<?> type = frame.getDeclaringClass();
            String place = placeOf(frame);
            boolean isInitializer = place.endsWith(".<clinit>");
            // One public method often calls another, but those of Class do much else.
            isInHooked &= hooked != Class.class && isJdk(type) && type.getNestHost() == hooked;
            if (!isInitializer && (isInHooked || startsWithAny(place, RELAYS))) {
                continue;
            }
            if (!isJdk(type)) {
                // A proxy class looks up the methods that it implements.
                return isInitializer && Proxy.class.isAssignableFrom(type) ? Origin.REPLACED : origin;
            } else if (startsWithAny(place, PROGRAM)) {
                return origin;
            } else if (startsWithAny(place, REPLACED) || startsWithAny(place, REPLACED_WITH_CALLEES)) {
                return Origin.REPLACED;
            } else if (startsWithAny(place, SETTING)) {
                return unlessReplaced(origin == Origin.PROGRAM ? Origin.SETTING : origin, frames);
            } else if (type.getModule() != Object.class.getModule() && !startsWithAny(place, LIKE_BASE)) {
                return unlessReplaced(origin, frames);
            }
            origin = Origin.BASE;
        }
        return Origin.BASE;
    }

    private static Origin unlessReplaced(Origin origin, Iterator<StackFrame> callers) {
        while (callers.hasNext()) {
            StackFrame frame = callers.next();
            if (startsWithAny(placeOf(frame), REPLACED_WITH_CALLEES)) {
                return Origin.REPLACED;
            } else if (frame.getDeclaringClass().getClassLoader() == ClassLoader.getSystemClassLoader()) {
                break;
            }
        }
        return origin;
    }

    private static String placeOf(StackFrame frame) {
        return frame.getClassName() + "." + frame.getMethodName();
    }

    private static StackFrame skipToHooked(Iterator<StackFrame> frames) {
        StackFrame frame = frames.next();
        while (frame.getDeclaringClass().getPackageName().equals(Callers.class.getPackageName())) {
            frame = frames.next();
        }
        return frame;
    }

    /** The program is on the class path, so the boot layer holds only the JDK. */
    static boolean isJdk(Class<?> type) {
        return type.getModule().getLayer() == ModuleLayer.boot();
    }

    private static boolean startsWithAny(String place, String[] starts) {
        for (String start : starts) {
            if (place.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
