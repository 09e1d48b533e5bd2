import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.Callable;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Its own code shows no need of TLS. */
public class PreparesTls {
    public static void main(String[] args) throws GeneralSecurityException {
        WebClient client = new WebClient();
        System.out.println(client.context.getSupportedSSLParameters().getProtocols().length + " protocols");
        for (Callable<?> use : client.uses()) {
            try {
                System.out.println(use.call());
            } catch (Exception refusal) {
                System.out.println(refusal.getMessage());
            }
        }
    }
}

/** The test moves this into a library. */
class WebClient {
    final TrustManagerFactory roots = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    final SSLContext context = SSLContext.getInstance("tls");
    final SSLSocketFactory sockets;

    WebClient() throws GeneralSecurityException {
        roots.init((KeyStore) null);
        context.init(null, roots.getTrustManagers(), null);
        sockets = context.getSocketFactory();
    }

    List<Callable<?>> uses() {
        return List.of(sockets::createSocket, context::createSSLEngine, context::getProvider, roots::getProvider, () -> {
            ((X509TrustManager) roots.getTrustManagers()[0]).checkServerTrusted(null, "RSA");
            return "trusted";
        });
    }
}
