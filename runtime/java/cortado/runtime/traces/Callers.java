package cortado.runtime.traces;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Cold;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/** The frames that a {@code StackWalker} sees. */
@Cold
public final class Callers {
    private Callers() {}

    /** Starts with the caller of the method of {@code StackWalker}, or of another class, that asks. */
    public static List<StackWalker.StackFrame> frames(boolean showsReflection, boolean givesClasses) {
        StackTraceElement[] elements = Traces.ofCallers().elements();
        List<StackWalker.StackFrame> frames = new ArrayList<>();
        for (int i = 1; i < elements.length; i++) {
            if (showsReflection || !isReflection(elements[i].getClassName())) {
                frames.add(new Frame(elements[i], givesClasses));
            }
        }
        return frames;
    }

    /** The classes of the same frames, without those of reflection and of method handles. */
    public static List<Class<?>> classes() {
        List<Class<?>> classes = new ArrayList<>();
        for (StackWalker.StackFrame frame : frames(false, true)) {
            if (!frame.getClassName().startsWith("java.lang.invoke.")) {
                classes.add(frame.getDeclaringClass());
            }
        }
        return classes;
    }

    private static boolean isReflection(String name) {
        return name.equals("java.lang.reflect.Method")
                || name.equals("java.lang.reflect.Constructor")
                || name.startsWith("jdk.internal.reflect.");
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
            return FrameClasses.of(element);
        }

        @Override
        public String getDescriptor() {
            throw Unsupported.feature("the descriptor of a stack frame");
        }

        @Override
        public MethodType getMethodType() {
            throw Unsupported.feature("the method type of a stack frame");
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
