package cortado.runtime.logging;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.threads.Signals;

/** Has a signal close the handlers that may hold unwritten records. Virtual dispatch spares other programs threads. */
final class HandlerPatches {
    private HandlerPatches() {}

    @Patch("java/util/logging/Logger")
    static final class LoggerPatch {
        @Replace
        void addHandler(HandlerPatch handler) {
            storeHandler(handler);
            handler.closeOnSignal();
        }

        @Original("addHandler")
        private native void storeHandler(HandlerPatch handler);
    }

    @Patch("java/util/logging/Handler")
    static class HandlerPatch {
        void closeOnSignal() {
            Signals.watch();
        }
    }

    /** It flushes each record. */
    @Patch("java/util/logging/ConsoleHandler")
    static final class ConsoleHandlerPatch extends HandlerPatch {
        @Override
        void closeOnSignal() {}
    }
}
