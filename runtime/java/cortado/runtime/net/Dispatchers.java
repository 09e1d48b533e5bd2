package cortado.runtime.net;

import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.FileDescriptor;
import java.net.InetAddress;

/**
 * Idles the classes through which the JDK's sockets reach native code. Their methods differ from system to system, so
 * the patches of their callers redirect the calls.
 */
final class Dispatchers {
    private Dispatchers() {}

    @Patch("sun/nio/ch/NativeDispatcher")
    static class Dispatcher {}

    @Patch("sun/nio/ch/SocketDispatcher")
    static final class SocketPatch {
        @Replace("<clinit>")
        static void initialize() {}
    }

    @Patch("sun/nio/ch/UnixDispatcher")
    @Jdk(since = 21)
    static final class UnixPatch {
        @Replace("<clinit>")
        static void initialize() {}
    }

    /** Closing an {@link Endpoint} wakes its threads, so none needs a signal. */
    @Patch("sun/nio/ch/NativeThread")
    static final class ThreadPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static long current() {
            return 1;
        }

        @Replace
        static void signal(long thread) {}

        @Replace
        @Jdk(since = 21)
        static boolean isVirtualThread(long thread) {
            return false;
        }
    }

    @Patch("sun/net/NetHooks")
    static final class HooksPatch {
        @Replace
        static void beforeTcpBind(FileDescriptor socket, InetAddress address, int port) {}

        @Replace
        static void beforeTcpConnect(FileDescriptor socket, InetAddress address, int port) {}
    }

    /** The hooks make one of these, which would read a file of rules for InfiniBand. */
    @Patch("sun/net/sdp/SdpProvider")
    static final class SdpPatch {
        @Replace
        SdpPatch() {}
    }
}
