package cortado.runtime.http;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.http.HttpClient;

/** Connects {@code java.net.http} to {@link HostClient}. Requests, publishers and subscribers remain the JDK's. */
final class ClientPatches {
    private ClientPatches() {}

    @Patch("java/net/http/HttpClient")
    static final class ClientPatch {
        @Replace
        static HttpClient.Builder newBuilder() {
            return new ClientBuilder();
        }
    }

    /** The JDK's would read {@code conf/net.properties}, and so link the file system. */
    @Patch("jdk/internal/net/http/common/Utils")
    static final class SettingsPatch {
        @Replace
        static String getNetProperty(String name) {
            return System.getProperty(name);
        }

        @Replace
        static int getIntegerNetProperty(String name, int otherwise) {
            return Integer.getInteger(name, otherwise);
        }
    }

    /** {@code HttpClient.Builder} initialises this class, so the JDK's own selector is made only on demand. */
    @Patch("java/net/ProxySelector")
    static final class SelectorPatch {
        @Alias
        private static ProxySelector theProxySelector;

        private static boolean isChosen;

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static ProxySelector getDefault() {
            if (!isChosen) {
                isChosen = true;
                theProxySelector = (ProxySelector) (Object) new DefaultSelector();
            }
            return theProxySelector;
        }

        @Replace
        static void setDefault(ProxySelector selector) {
            isChosen = true;
            theProxySelector = Proxies.installed = selector;
        }
    }

    /** No host tells the system's proxies. */
    @Patch("sun/net/spi/DefaultProxySelector")
    static final class DefaultSelector {
        @Alias
        DefaultSelector() {}

        @Redirect("jdk/internal/loader/BootLoader")
        static void loadLibrary(String name) {}

        @Replace
        private static boolean init() {
            return false;
        }

        @Replace
        private Proxy[] getSystemProxies(String protocol, String host) {
            return null;
        }
    }
}
