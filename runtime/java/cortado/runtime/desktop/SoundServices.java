package cortado.runtime.desktop;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The JDK skips a provider of {@code javax.sound} whatever it throws, which would hide one that is not linked. */
@Patch("com/sun/media/sound/JSSecurityManager")
final class SoundServices {
    /** Later providers take precedence. */
    @Replace
    static <T> List<T> getProviders(Class<T> service) {
        List<T> working = new ArrayList<>();
        for (Iterator<T> providers = ServiceLoader.load(service).iterator(); providers.hasNext(); ) {
            try {
                working.add(providers.next());
            } catch (ServiceConfigurationError broken) {
                continue;
            }
        }
        Collections.reverse(working);
        return working;
    }
}
