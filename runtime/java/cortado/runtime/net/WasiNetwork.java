package cortado.runtime.net;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Import;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** A component's network, and the lookup of names in it. */
final class WasiNetwork {
    private static final String LOOKUP = "wasi:sockets/ip-name-lookup" + Canonical.WASI;

    /** Where the result of starting a lookup has its payload. */
    private static final int STREAM = 4;

    // The layout of a `result<option<ip-address>, error-code>`.
    private static final int OPTION = 2;
    private static final int FAMILY = 4;
    private static final int ADDRESS = 6;

    /** Zero, which is no handle, until it is needed. */
    private static int network;

    private WasiNetwork() {}

    static int instance() {
        return network = network != 0 ? network : instanceNetwork();
    }

    /** The error of a result whose payload is at this offset, or {@link NetworkErrors#NONE}. */
    static int errorAt(int result, int offset) {
        return Memory.getByte(result) == 0 ? NetworkErrors.NONE : Memory.getByte(result + offset);
    }

    /** An IPv6 address is eight little-endian groups. */
    static byte[] addressAt(int start, boolean isVersion6) {
        byte[] bytes = new byte[isVersion6 ? 16 : 4];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = Memory.getByte(start + (isVersion6 ? i ^ 1 : i));
        }
        return bytes;
    }

    static void lookUp(String name, List<InetAddress> found) throws UnknownHostException {
        int stream = startLookup(name);
        Pollable pollable = Pollable.of(subscribe(stream));
        try {
            for (int result = Memory.base(); ; ) {
                nextAddress(stream, result);
                int error = errorAt(result, OPTION);
                if (error == NetworkErrors.WOULD_BLOCK) {
                    pollable.await(Timeouts.FOR_EVER, false);
                } else if (error != NetworkErrors.NONE) {
                    throw NetworkErrors.ofLookup(name, error);
                } else if (Memory.getByte(result + OPTION) == 0) {
                    return;
                } else {
                    byte[] bytes = addressAt(result + ADDRESS, Memory.getByte(result + FAMILY) != 0);
                    found.add(InetAddress.getByAddress(name, bytes));
                }
            }
        } finally {
            pollable.close();
            drop(stream);
        }
    }

    private static int startLookup(String name) throws UnknownHostException {
        byte[] text = Canonical.utf8(name);
        int result = Canonical.enter();
        try {
            resolveAddresses(instance(), Canonical.lower(text, 0, text.length), text.length, result);
            if (errorAt(result, STREAM) != NetworkErrors.NONE) {
                throw NetworkErrors.ofLookup(name, errorAt(result, STREAM));
            }
            return Memory.getInt(result + STREAM);
        } finally {
            Canonical.leave();
        }
    }

    @Import(module = "wasi:sockets/instance-network" + Canonical.WASI, name = "instance-network")
    private static native int instanceNetwork();

    @Import(module = LOOKUP, name = "resolve-addresses")
    private static native void resolveAddresses(int network, int name, int length, int result);

    @Import(module = LOOKUP, name = "[method]resolve-address-stream.resolve-next-address")
    private static native void nextAddress(int stream, int result);

    @Import(module = LOOKUP, name = "[method]resolve-address-stream.subscribe")
    private static native int subscribe(int stream);

    @Import(module = LOOKUP, name = "[resource-drop]resolve-address-stream")
    private static native void drop(int stream);
}
