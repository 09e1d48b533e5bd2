package cortado.runtime.desktop;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** {@code ImageIO}, with the JDK's codecs that are written in Java and without threads or temporary files. */
final class ImageFiles {
    private ImageFiles() {}

    @Patch("javax/imageio/spi/IIORegistry")
    static final class RegistryPatch {
        private static RegistryPatch shared;

        @Alias
        private RegistryPatch() {}

        /** The JDK keeps one for each applet. */
        @Replace
        static RegistryPatch getDefaultInstance() {
            return shared = shared != null ? shared : new RegistryPatch();
        }
    }

    @Patch("javax/imageio/ImageIO")
    static final class ImageIoPatch {
        private static Settings settings;

        /** So streams are cached in memory, whatever the settings say. */
        @Replace
        private static boolean hasCachePermission() {
            return false;
        }

        /** The JDK keeps them for each applet. */
        @Replace
        private static Settings getCacheInfo() {
            return settings = settings != null ? settings : new Settings();
        }
    }

    @Patch("javax/imageio/ImageIO$CacheInfo")
    static final class Settings {
        @Alias
        Settings() {}
    }

    /** Its thread would close the streams that a program drops. */
    @Patch("sun/java2d/Disposer")
    static final class DisposerPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static void addRecord(Object owner, Disposal disposal) {}
    }

    @Patch("sun/java2d/DisposerRecord")
    interface Disposal {}

    @Patch("com/sun/imageio/plugins/jpeg/JPEGImageReaderSpi")
    static final class JpegReaderPatch {
        @Replace
        javax.imageio.ImageReader createReaderInstance(Object extension) {
            throw Unsupported.feature("JPEG, whose codec is native");
        }
    }

    @Patch("com/sun/imageio/plugins/jpeg/JPEGImageWriterSpi")
    static final class JpegWriterPatch {
        @Replace
        javax.imageio.ImageWriter createWriterInstance(Object extension) {
            throw Unsupported.feature("JPEG, whose codec is native");
        }
    }
}
