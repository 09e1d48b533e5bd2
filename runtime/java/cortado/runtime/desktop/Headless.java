package cortado.runtime.desktop;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** The geometry, colours and images of {@code java.awt} are plain Java. Windows and drawing are refused. */
final class Headless {
    private Headless() {}

    @Patch("java/awt/GraphicsEnvironment")
    static final class EnvironmentPatch {
        @Replace
        static boolean isHeadless() {
            return true;
        }

        @Replace
        static EnvironmentPatch getLocalGraphicsEnvironment() {
            throw Unsupported.feature("drawing with java.awt");
        }
    }

    @Patch("java/awt/Toolkit")
    static final class ToolkitPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static void loadLibraries() {}

        @Replace
        static ToolkitPatch getDefaultToolkit() {
            throw Unsupported.feature("the windows of java.awt");
        }
    }

    @Patch("sun/font/FontManagerFactory")
    static final class FontsPatch {
        @Replace
        static Fonts getInstance() {
            throw Unsupported.feature("the fonts of java.awt");
        }
    }

    @Patch("sun/font/FontManager")
    interface Fonts {}

    /** It would load a library before it gets to the factory. */
    @Patch("sun/font/SunFontManager")
    static final class FontLibraryPatch {
        @Replace("<clinit>")
        static void initialize() {}
    }

    @Patch("java/awt/image/ColorModel")
    static final class ColorModelPatch {
        @Replace
        static void loadLibraries() {}
    }

    @Patch("sun/awt/image/NativeLibLoader")
    static final class RasterLoaderPatch {
        @Replace
        static void loadLibraries() {}
    }
}
