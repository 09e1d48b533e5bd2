package cortado.runtime.lang;

import cortado.runtime.Unsupported;
import cortado.runtime.host.Traces;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Classes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks the frames of a stack trace, of which there are none unless the program is built with them. */
@Patch("java/lang/StackWalker")
final class StackWalkerPatch {
    @Alias
    private boolean retainClassRef;

    @Replace
    Object walk(Function<Stream<StackWalker.StackFrame>, ?> function) {
        return function.apply(frames().stream());
    }

    @Replace
    void forEach(Consumer<StackWalker.StackFrame> action) {
        frames().forEach(action);
    }

    @Replace
    Class<?> getCallerClass() {
        if (!retainClassRef) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        List<StackWalker.StackFrame> frames = frames();
        if (frames.size() < 2 && Traces.areEnabled()) {
            throw new IllegalCallerException("no caller frame");
        }
        return frames.get(Math.min(1, frames.size() - 1)).getDeclaringClass();
    }

    @RunTimeOnly
    private List<StackWalker.StackFrame> frames() {
        List<StackWalker.StackFrame> frames = new ArrayList<>();
        for (StackTraceElement element : new Throwable().getStackTrace()) {
            if (!frames.isEmpty() || !element.getClassName().equals("java.lang.StackWalker")) {
                frames.add(new Frame(element, retainClassRef));
            }
        }
        return frames;
    }

    private static final class Frame implements StackWalker.StackFrame {
        private final StackTraceElement element;
        private final boolean givesClass;

        Frame(StackTraceElement element, boolean givesClass) {
            this.element = element;
            this.givesClass = givesClass;
        }

        @Override
        public String getClassName() {
            return element.getClassName();
        }

        @Override
        public String getMethodName() {
            return element.getMethodName();
        }

        @Override
        public Class<?> getDeclaringClass() {
            if (!givesClass) {
                throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
            }
            if (!Traces.areEnabled()) {
                throw Unsupported.feature("asking a StackWalker for a class without stack traces; build with -g");
            }
            return Classes.find(getClassName());
        }

        @Override
        public int getByteCodeIndex() {
            return -1;
        }

        @Override
        public String getFileName() {
            return element.getFileName();
        }

        @Override
        public int getLineNumber() {
            return element.getLineNumber();
        }

        @Override
        public boolean isNativeMethod() {
            return false;
        }

        @Override
        public StackTraceElement toStackTraceElement() {
            return element;
        }

        @Override
        public String toString() {
            return element.toString();
        }
    }
}
