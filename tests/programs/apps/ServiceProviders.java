//DEPS org.slf4j:slf4j-api:2.0.17
//DEPS org.slf4j:slf4j-simple:2.0.17
// Covers a provider that a JAR declares, and the URLs of resources that several JARs have.
import java.net.URL;
import java.util.*;
import org.slf4j.spi.SLF4JServiceProvider;

public class ServiceProviders {
    public static void main(String[] args) throws Exception {
        ServiceLoader<SLF4JServiceProvider> loader = ServiceLoader.load(SLF4JServiceProvider.class);
        System.out.println(loader.stream().map(ServiceLoader.Provider::type).toList());
        System.out.println(loader.iterator().next().getRequestedApiVersion());

        for (URL url : Collections.list(ServiceProviders.class.getClassLoader().getResources("META-INF/LICENSE.txt"))) {
            System.out.println(url.openStream().readAllBytes().length);
        }
    }
}
