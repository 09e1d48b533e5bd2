package cortado.runtime.net;

import cortado.runtime.internal.UnsafePatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.io.ObjectStreamField;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;

/** Addresses have no cache and no resolver of their own: {@link Names} asks the host. None is looked up in reverse. */
@Patch("java/net/InetAddress")
final class InetAddressPatch {
    @Alias
    static Implementation impl;

    // Serialization uses these three.
    @Alias
    private static ObjectStreamField[] serialPersistentFields;

    @Alias
    private static UnsafePatch UNSAFE;

    @Alias
    private static long FIELDS_OFFSET;

    @Replace("<clinit>")
    static void initialize() {
        impl = new Version4();
        serialPersistentFields = new ObjectStreamField[] {
            new ObjectStreamField("hostName", String.class),
            new ObjectStreamField("address", int.class),
            new ObjectStreamField("family", int.class),
        };
        UNSAFE = UnsafePatch.getUnsafe();
        FIELDS_OFFSET = UNSAFE.objectFieldOffset(InetAddress.class, "holder");
    }

    @Replace
    static InetAddress getLocalHost() {
        return InetAddress.getLoopbackAddress();
    }

    @Replace
    boolean isReachable(NetworkInterface route, int hops, int millis) throws SocketException {
        throw Sockets.refusing("InetAddress.isReachable; connect a Socket instead");
    }

    @Alias
    @WithCaller
    static native InetAddress getByName(String host);

    @Inline
    static InetAddress getByName(String host, Class<?> caller) throws UnknownHostException {
        return getAllByName(host, caller)[0];
    }

    @Alias
    @WithCaller
    static native InetAddress[] getAllByName(String host);

    @Inline
    static InetAddress[] getAllByName(String host, Class<?> caller) throws UnknownHostException {
        Names.noteCall(host, caller);
        return parseOrResolve(host);
    }

    @Original("getAllByName")
    private static native InetAddress[] parseOrResolve(String host) throws UnknownHostException;

    private static String nameOf(InetAddress address) {
        return address.equals(getLocalHost()) ? Names.LOCAL_HOST : address.getHostAddress();
    }

    @Replace
    @Jdk(until = 17)
    static InetAddress[] getAllByName0(String host, InetAddress preferred, boolean checks, boolean usesCache)
            throws UnknownHostException {
        return Names.resolve(host);
    }

    /** The flag means one thing in JDK 21 and another in 25. */
    @Replace
    @Jdk(since = 18)
    static InetAddress[] getAllByName0(String host, boolean flag) throws UnknownHostException {
        return Names.resolve(host);
    }

    @Replace
    @Jdk(since = 18, until = 23)
    static InetAddress[] getAllByName0(String host, boolean checks, boolean usesCache) throws UnknownHostException {
        return Names.resolve(host);
    }

    @Replace
    @Jdk(until = 23)
    static String getHostFromNameService(InetAddress address, boolean checks) {
        return nameOf(address);
    }

    @Replace
    @Jdk(since = 24)
    static String getHostFromNameService(InetAddress address) {
        return nameOf(address);
    }

    @Alias
    native Holder holder();

    @Patch("java/net/InetAddress$InetAddressHolder")
    static final class Holder {
        @Alias
        native String getOriginalHostName();
    }

    @Patch("jdk/internal/access/JavaNetInetAddressAccess")
    interface Access {}

    /** The JDK's initialiser would have registered an object for this one call. */
    @Patch("sun/security/ssl/SSLSocketImpl")
    static final class SecureSocketPatch {
        @Redirect("jdk/internal/access/JavaNetInetAddressAccess")
        static String getOriginalHostName(Access access, InetAddressPatch address) {
            return address.holder().getOriginalHostName();
        }
    }

    @Patch("java/net/InetAddressImpl")
    interface Implementation {}

    @Patch("java/net/Inet4AddressImpl")
    static final class Version4 implements Implementation {
        @Alias
        Version4() {}
    }

    @Patch("java/net/Inet4Address")
    static final class Inet4Patch {
        @Replace
        private static void init() {}
    }

    @Patch("java/net/Inet6Address")
    static final class Inet6Patch {
        @Replace
        private static void init() {}
    }
}
