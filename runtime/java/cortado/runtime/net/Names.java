package cortado.runtime.net;

import cortado.runtime.Stage;
import cortado.runtime.Target;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;

/**
 * Looks up the addresses of a name. Every library that binds data can reach this, to parse an address. So the host is
 * asked only in a program that shows a need: it has sockets, or the user's own code looks a name up.
 */
final class Names {
    static final String LOCAL_HOST = "localhost";

    private static final int MAX_LENGTH = 255;

    @Cache
    private static boolean isLinked;

    private Names() {}

    @Fold
    static void link() {
        isLinked = true;
    }

    @ForEachConstant(value = "isLinked", isGuess = false, containing = "name-lookup")
    static void findRequest(String text) {
        if (text.equals("name-lookup")) {
            isLinked = true;
        }
    }

    /** Links the lookup for the user's own code, unless the host is a constant that needs none. */
    @Inline
    static void noteCall(String host, Class<?> caller) {
        if (mayNeedLookup(host) && isUserClass(caller)) {
            link();
        }
    }

    @Fold
    private static boolean mayNeedLookup(String host) {
        return !Stage.isBuildTime() || host != null && !host.equalsIgnoreCase(LOCAL_HOST) && host.indexOf(':') < 0
                && host.chars().anyMatch(Character::isLetter);
    }

    @Fold
    @BuildTime("isUserClass")
    private static boolean isUserClass(Class<?> type) {
        return false;
    }

    static InetAddress[] resolve(String host) throws UnknownHostException {
        return host.equalsIgnoreCase(LOCAL_HOST) ? new InetAddress[] {InetAddress.getLoopbackAddress()} : askHost(host);
    }

    @RunTimeOnly
    private static InetAddress[] askHost(String host) throws UnknownHostException {
        if (!Target.isJavaScript && !Target.isComponent) {
            throw new UnknownHostException(host.concat(Target.isEmbedded
                    ? ": looking up names needs `cortado run --allow-net HOST`"
                    : ": cortado does not support looking up names with --target wasi; build with --target component"));
        } else if (!isLinked) {
            throw new UnknownHostException(
                    host.concat(": looking up names was not linked; build with -D cortado.link=name-lookup"));
        }
        List<InetAddress> found = new ArrayList<>();
        if (isWellFormed(host) && Target.isJavaScript) {
            NodeNetwork.lookUp(host, found);
        } else if (isWellFormed(host) && Target.isComponent) {
            WasiNetwork.lookUp(host, found);
        }
        if (found.isEmpty()) {
            throw NetworkErrors.ofLookup(host, NetworkErrors.UNRESOLVABLE);
        }
        return inOrder(found);
    }

    /** Hosts would convert an international name, which the JDK leaves to {@code IDN}. */
    private static boolean isWellFormed(String host) {
        for (int i = 0; i < host.length(); i++) {
            if (host.charAt(i) <= ' ' || host.charAt(i) > '~') {
                return false;
            }
        }
        return host.length() <= MAX_LENGTH;
    }

    /** Each address once, and those of IPv4 first. */
    private static InetAddress[] inOrder(List<InetAddress> found) {
        List<InetAddress> ordered = new ArrayList<>();
        int version4Count = 0;
        for (InetAddress address : found) {
            if (!ordered.contains(address)) {
                ordered.add(address instanceof Inet4Address ? version4Count++ : ordered.size(), address);
            }
        }
        return ordered.toArray(new InetAddress[0]);
    }
}
