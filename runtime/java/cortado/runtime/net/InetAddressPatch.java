package cortado.runtime.net;

import cortado.runtime.internal.UnsafePatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.ObjectStreamField;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** Addresses can be parsed, printed and compared. The only name that is known is {@code localhost}. */
@Patch("java/net/InetAddress")
final class InetAddressPatch {
    private static final String LOCAL_HOST = "localhost";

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

    private static InetAddress[] resolve(String host) throws UnknownHostException {
        if (!host.equalsIgnoreCase(LOCAL_HOST)) {
            throw new UnknownHostException(host + ": cortado does not support sockets, nor looking up names");
        }
        return new InetAddress[] {getLocalHost()};
    }

    private static String nameOf(InetAddress address) {
        return address.equals(getLocalHost()) ? LOCAL_HOST : address.getHostAddress();
    }

    @Replace
    @Jdk(until = 17)
    static InetAddress[] getAllByName0(String host, InetAddress preferred, boolean checks, boolean usesCache)
            throws UnknownHostException {
        return resolve(host);
    }

    /** The flag means one thing in JDK 21 and another in 25. */
    @Replace
    @Jdk(since = 18)
    static InetAddress[] getAllByName0(String host, boolean flag) throws UnknownHostException {
        return resolve(host);
    }

    @Replace
    @Jdk(since = 18, until = 23)
    static InetAddress[] getAllByName0(String host, boolean checks, boolean usesCache) throws UnknownHostException {
        return resolve(host);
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
