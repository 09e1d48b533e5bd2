package cortado.runtime.lang;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.traces.Callers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

@Patch("java/lang/StackWalker")
final class StackWalkerPatch {
    @Alias
    private boolean retainClassRef;

    @Alias
    native boolean hasOption(StackWalker.Option option);

    @Replace
    Object walk(Function<Stream<StackWalker.StackFrame>, ?> function) {
        return function.apply(Callers.frames(showsReflection(), retainClassRef).stream());
    }

    @Replace
    void forEach(Consumer<StackWalker.StackFrame> action) {
        Callers.frames(showsReflection(), retainClassRef).forEach(action);
    }

    @Replace
    Class<?> getCallerClass() {
        if (!retainClassRef) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        List<Class<?>> classes = Callers.classes();
        if (classes.size() < 2) {
            throw new IllegalCallerException("no caller frame");
        }
        return classes.get(1);
    }

    private boolean showsReflection() {
        return hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES) || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES);
    }

    /** Later JDKs use a walker. */
    @Patch("java/lang/SecurityManager")
    @Jdk(until = 23)
    static final class SecurityManagerPatch {
        @Replace
        Class<?>[] getClassContext() {
            return Callers.classes().toArray(new Class<?>[0]);
        }
    }
}
