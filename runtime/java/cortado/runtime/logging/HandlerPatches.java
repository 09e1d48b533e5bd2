package cortado.runtime.logging;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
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
        /** A handler asks only for its encoding, whose lookup by name would link many charsets. */
        @Redirect("java/util/logging/LogManager")
        static String getStringProperty(LogManagerPatch manager, String key, String fallback) {
            String encoding = manager.getStringProperty(key, fallback);
            if (encoding == null) {
                return null;
            }
            CustomConfiguration.require();
            return encoding;
        }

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
