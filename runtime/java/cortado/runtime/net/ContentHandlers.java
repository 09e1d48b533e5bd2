package cortado.runtime.net;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Services;
import java.net.ContentHandler;
import java.net.ContentHandlerFactory;
import java.net.URLConnection;

/** Finds the handlers behind {@code getContent}, which the JDK loads by names that it computes. */
@Patch("java/net/URLConnection")
final class ContentHandlers {
    @Replace
    private ContentHandler lookupContentHandlerViaProvider(String type) {
        for (ContentHandlerFactory factory : Services.ofClassPath(ContentHandlerFactory.class)) {
            ContentHandler handler = factory.createContentHandler(type);
            if (handler != null) {
                return handler;
            }
        }
        return null;
    }

    /** The JDK would swallow an exception from here, so the refusals wait until the handler is used. */
    @Replace
    private ContentHandler lookupContentHandlerClassFor(String type) {
        if (System.getProperty("java.content.handler.pkgs") != null) {
            return new Refusing("java.content.handler.pkgs; declare a ContentHandlerFactory as a service");
        }
        Object handler = switch (type) {
            case "text/plain" -> new PlainText();
            case "audio/aiff", "audio/basic", "audio/wav", "audio/x-aiff", "audio/x-wav", "image/gif", "image/jpeg",
                    "image/png", "image/x-xbitmap", "image/x-xpixmap" ->
                new Refusing("getContent for " + type + "; read the URL's stream");
            default -> Unknown.INSTANCE;
        };
        return (ContentHandler) handler;
    }

    private static final class Refusing extends ContentHandler {
        private final String feature;

        Refusing(String feature) {
            this.feature = feature;
        }

        @Override
        public Object getContent(URLConnection connection) {
            throw Unsupported.feature(feature);
        }
    }

    @Patch("sun/net/www/content/text/plain")
    static final class PlainText {
        @Alias
        PlainText() {}
    }

    @Patch("java/net/UnknownContentHandler")
    static final class Unknown {
        @Alias
        static ContentHandler INSTANCE;
    }
}
