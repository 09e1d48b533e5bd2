package cortado.runtime.net;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.OwnProcess;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.channels.Channel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** UDP, processes and native libraries fail at the first step, so that none of the code behind it is linked. */
final class Refusals {
    private Refusals() {}

    @Patch("java/net/DatagramSocket")
    static final class DatagramSocketPatch {
        @Replace
        static DatagramSocketPatch createDelegate(SocketAddress address, Class<?> type) throws SocketException {
            throw Sockets.refusing("UDP");
        }
    }

    @Patch("java/nio/channels/spi/AsynchronousChannelProvider")
    static final class AsynchronousProviderPatch {
        @Replace
        static AsynchronousProviderPatch provider() throws SocketException {
            throw Sockets.refusing("asynchronous socket channels");
        }
    }

    @Patch("java/net/NetworkInterface")
    static final class InterfacePatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        private static InterfacePatch[] getAll() throws SocketException {
            throw Sockets.refusing("network interfaces");
        }

        @Replace
        private static InterfacePatch getByName0(String name) throws SocketException {
            throw Sockets.lacking("network interfaces");
        }

        @Replace
        private static InterfacePatch getByIndex0(int index) throws SocketException {
            throw Sockets.lacking("network interfaces");
        }

        @Replace
        private static InterfacePatch getByInetAddress0(InetAddress address) throws SocketException {
            throw Sockets.lacking("network interfaces");
        }
    }

    @Patch("java/lang/ProcessBuilder")
    static final class ProcessBuilderPatch {
        @Alias
        private List<String> command;
        @Alias
        private Map<String, String> environment;

        @Replace
        private Process start(ProcessBuilder.Redirect[] redirects) throws IOException {
            String program = Objects.requireNonNull(command.toArray(new String[0])[0]);
            throw new IOException("Cannot run program \"" + program + "\": cortado does not support processes");
        }

        @Replace
        Map<String, String> environment() {
            return environment = environment != null ? environment : new HashMap<>(System.getenv());
        }

        @Replace
        ProcessBuilderPatch environment(String[] variables) {
            return this;
        }
    }

    @Patch("java/lang/ProcessHandle")
    interface ProcessHandlePatch {
        @Replace
        static ProcessHandlePatch current() {
            return (ProcessHandlePatch) OwnProcess.INSTANCE;
        }

        @Replace
        static Optional<ProcessHandle> of(long id) {
            throw Unsupported.feature("processes");
        }

        @Replace
        static Stream<ProcessHandle> allProcesses() {
            throw Unsupported.feature("processes");
        }
    }

    @Patch("jdk/internal/foreign/layout/ValueLayouts$AbstractValueLayout")
    @Jdk(since = 22)
    static final class LayoutPatch {
        @Replace
        VarHandle varHandle() {
            throw Unsupported.feature("reading and writing through the layouts of java.lang.foreign");
        }
    }

    @Patch("java/lang/Runtime")
    static final class RuntimePatch {
        @Replace
        void load(String path) {
            System.load(path);
        }

        @Replace
        void loadLibrary(String name) {
            System.loadLibrary(name);
        }
    }

    @Patch("java/lang/System")
    static final class SystemPatch {
        @Replace
        static String mapLibraryName(String name) {
            return "lib" + Objects.requireNonNull(name) + ".so";
        }

        @Replace
        static Channel inheritedChannel() {
            return null;
        }
    }
}
