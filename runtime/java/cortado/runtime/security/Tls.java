package cortado.runtime.security;

import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithCaller;
import cortado.runtime.text.Ascii;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import javax.net.ServerSocketFactory;
import javax.net.SocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Links the JDK's provider SunJSSE. That needs every algorithm, and most libraries that can reach it never use it. So
 * it is linked only for the user's own code, or when the linker or a flag asks. It is in no list of providers.
 */
final class Tls {
    /** By type and name. */
    private static final Table<String, LinkedService> SERVICES = new Table<>();

    @Cache
    private static boolean isLinked;

    private Tls() {}

    @ForEachConstant(value = "isLinked", skipsJdk = true, isGuess = false, containing = "tls-sockets")
    static void findRequest(String text) {
        if (text.equals("tls-sockets")) {
            link();
        }
    }

    @Inline
    static void noteCall(Class<?> caller) {
        if (isUserClass(caller)) {
            link();
        }
    }

    @Fold
    @BuildTime("isUserClass")
    private static boolean isUserClass(Class<?> type) {
        return false;
    }

    @Fold
    private static void link() {
        if (!isLinked) {
            isLinked = true;
            Algorithms.linkAll();
            for (Provider.Service declared : StandardProvider.of("sun.security.ssl.SunJSSE").declared) {
                // The other services of this provider serve old versions of the protocol, or repeat those of SUN.
                if (declared.getType().endsWith("Factory") || declared.getType().equals("SSLContext")) {
                    LinkedService service = new LinkedService(declared);
                    for (String name : Algorithms.namesOf(declared)) {
                        SERVICES.add(keyOf(declared.getType(), name), service);
                    }
                }
            }
        }
    }

    private static String keyOf(String type, String name) {
        return Ascii.upperCase(type + "." + name);
    }

    /** Libraries can do without TLS, so its absence is no miss. Without a stand-in, they get a checked exception. */
    @RunTimeOnly
    static Instance find(String type, Class<?> kind, String algorithm, Object standIn) throws NoSuchAlgorithmException {
        LinkedService service = isLinked ? SERVICES.get(keyOf(type, algorithm)) : null;
        if (service != null) {
            return instantiate(service, kind);
        } else if (isLinked || ProviderLists.haveChanged() && isOffered(type, algorithm)) {
            return Search.getInstance(type, kind, algorithm);
        } else if (standIn == null) {
            throw new NoSuchAlgorithmException(AbsentTls.CURE);
        }
        return new Instance(null, standIn);
    }

    /** A stand-in has none. */
    static Provider require(Provider provider) {
        if (provider == null && !isLinked) {
            throw AbsentTls.refusal();
        }
        return provider;
    }

    /** The default context reads its stores as it is made. Without reflection, nothing has wrapped its failure. */
    private static Instance instantiate(LinkedService service, Class<?> kind) throws NoSuchAlgorithmException {
        try {
            return Search.getInstance(service, kind);
        } catch (Exception failure) {
            throw new NoSuchAlgorithmException("Error constructing implementation (algorithm: " + service.getAlgorithm()
                    + ", provider: SunJSSE, class: " + service.getClassName() + ")", failure);
        }
    }

    private static boolean isOffered(String type, String algorithm) {
        for (Provider provider : Security.getProviders()) {
            if (provider.getService(type, algorithm) != null) {
                return true;
            }
        }
        return false;
    }

    /** TLS 1.3 derives its keys with these, whose constructors take parameters that must be null. */
    @Jdk(since = 25)
    static Object newDerivation(String algorithm) {
        return switch (algorithm) {
            case "HKDF-SHA256" -> new Hkdf256(null);
            case "HKDF-SHA384" -> new Hkdf384(null);
            default -> new Hkdf512(null);
        };
    }

    @Patch("javax/crypto/KDFParameters")
    @Jdk(since = 25)
    interface Parameters {}

    @Patch("com/sun/crypto/provider/HKDFKeyDerivation$HKDFSHA256")
    @Jdk(since = 25)
    static final class Hkdf256 {
        @Alias
        Hkdf256(Parameters parameters) {}
    }

    @Patch("com/sun/crypto/provider/HKDFKeyDerivation$HKDFSHA384")
    @Jdk(since = 25)
    static final class Hkdf384 {
        @Alias
        Hkdf384(Parameters parameters) {}
    }

    @Patch("com/sun/crypto/provider/HKDFKeyDerivation$HKDFSHA512")
    @Jdk(since = 25)
    static final class Hkdf512 {
        @Alias
        Hkdf512(Parameters parameters) {}
    }

    @Patch("sun/security/jca/GetInstance$Instance")
    static final class Instance {
        @Alias
        Instance(Provider provider, Object implementation) {}
    }

    @Patch("sun/security/jca/GetInstance")
    static final class Search {
        @Alias
        static native Instance getInstance(Provider.Service service, Class<?> kind) throws NoSuchAlgorithmException;

        @Alias
        static native Instance getInstance(String type, Class<?> kind, String algorithm)
                throws NoSuchAlgorithmException;
    }

    @Patch("javax/net/ssl/SSLContext")
    static final class ContextPatch {
        @Alias
        private Provider provider;

        @Replace
        Provider getProvider() {
            return require(provider);
        }

        @Redirect("sun/security/jca/GetInstance")
        static Instance getInstance(String type, Class<?> kind, String protocol) throws NoSuchAlgorithmException {
            return find(type, kind, protocol, AbsentTls.context(protocol));
        }

        @Alias
        @WithCaller
        static native SSLContext getInstance(String protocol);

        @Inline
        static SSLContext getInstance(String protocol, Class<?> caller) {
            noteCall(caller);
            return search(protocol);
        }

        @Original("getInstance")
        private static native SSLContext search(String protocol);

        @Alias
        @WithCaller
        static native SSLContext getDefault();

        @Inline
        static SSLContext getDefault(Class<?> caller) {
            noteCall(caller);
            return findDefault();
        }

        @Original("getDefault")
        private static native SSLContext findDefault();
    }

    @Patch("javax/net/ssl/SSLSocketFactory")
    static final class ClientsPatch {
        @Alias
        @WithCaller
        static native SocketFactory getDefault();

        @Inline
        static SocketFactory getDefault(Class<?> caller) {
            noteCall(caller);
            return findDefault();
        }

        @Original("getDefault")
        private static native SocketFactory findDefault();
    }

    @Patch("javax/net/ssl/SSLServerSocketFactory")
    static final class ServersPatch {
        @Alias
        @WithCaller
        static native ServerSocketFactory getDefault();

        @Inline
        static ServerSocketFactory getDefault(Class<?> caller) {
            noteCall(caller);
            return findDefault();
        }

        @Original("getDefault")
        private static native ServerSocketFactory findDefault();
    }

    @Patch("javax/net/ssl/TrustManagerFactory")
    static final class TrustManagersPatch {
        @Alias
        private Provider provider;

        @Replace
        Provider getProvider() {
            return require(provider);
        }

        @Redirect("sun/security/jca/GetInstance")
        static Instance getInstance(String type, Class<?> kind, String algorithm) throws NoSuchAlgorithmException {
            return find(type, kind, algorithm, AbsentTls.trustManagers(algorithm));
        }

        @Alias
        @WithCaller
        static native TrustManagerFactory getInstance(String algorithm);

        @Inline
        static TrustManagerFactory getInstance(String algorithm, Class<?> caller) {
            noteCall(caller);
            return search(algorithm);
        }

        @Original("getInstance")
        private static native TrustManagerFactory search(String algorithm);
    }

    @Patch("javax/net/ssl/KeyManagerFactory")
    static final class KeyManagersPatch {
        @Redirect("sun/security/jca/GetInstance")
        static Instance getInstance(String type, Class<?> kind, String algorithm) throws NoSuchAlgorithmException {
            return find(type, kind, algorithm, null);
        }

        @Alias
        @WithCaller
        static native KeyManagerFactory getInstance(String algorithm);

        @Inline
        static KeyManagerFactory getInstance(String algorithm, Class<?> caller) {
            noteCall(caller);
            return search(algorithm);
        }

        @Original("getInstance")
        private static native KeyManagerFactory search(String algorithm);
    }
}
