package cortado.runtime.define;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import cortado.runtime.traces.Backtrace;

/** Puts the interpreter's frames into stack traces. */
final class TracePatches {
    private TracePatches() {}

    @Patch("java/lang/Thread")
    @ForDefinedClasses
    static final class ThreadPatch {
        /** The innermost, or null. */
        Activation activation;
        /** The class whose method reference or handle is calling compiled code, or null. */
        Class<?> sender;

        @Inline
        static ThreadPatch current() {
            return (ThreadPatch) (Object) Thread.currentThread();
        }
    }

    @Patch("cortado/runtime/traces/Traces")
    @ForDefinedClasses
    static final class TracesPatch {
        @Previous("of")
        private static native Backtrace ofCompiled(Throwable exception);

        @Replace
        static Backtrace of(Throwable exception) {
            return MixedBacktrace.of(ofCompiled(exception), Thread.currentThread(), exception);
        }

        @Previous("ofCallers")
        private static native Backtrace ofCompiledCallers();

        @Replace
        static Backtrace ofCallers() {
            return MixedBacktrace.of(ofCompiledCallers(), Thread.currentThread(), null);
        }

        @Replace
        static Backtrace withInterpretedFrames(Backtrace compiled, Thread thread) {
            return MixedBacktrace.of(compiled, thread, null);
        }
    }

    @Patch("java/lang/StackTraceElement")
    @ForDefinedClasses
    static final class Element {
        @Alias
        Class<?> declaringClassObject;

        @Inline
        static Element of(StackTraceElement element) {
            return (Element) (Object) element;
        }
    }

    @Patch("cortado/runtime/traces/FrameClasses")
    @ForDefinedClasses
    static final class FrameClassesPatch {
        @Previous("of")
        private static native Class<?> ofCompiled(StackTraceElement frame);

        @Replace
        static Class<?> of(StackTraceElement frame) {
            Class<?> defined = Element.of(frame).declaringClassObject;
            return defined != null ? defined : ofCompiled(frame);
        }
    }
}
