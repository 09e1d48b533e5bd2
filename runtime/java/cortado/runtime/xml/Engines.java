package cortado.runtime.xml;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.text.Charsets;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import javax.xml.transform.Source;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.sax.TemplatesHandler;

/** Takes reflection out of the JDK's XML engines, and refuses stylesheets unless their compiler is linked. */
final class Engines {
    private Engines() {}

    private static TransformerConfigurationException noStylesheets() {
        return new TransformerConfigurationException(
                "the JDK's XSLT was not linked; build with -D cortado.link=xslt");
    }

    @Patch("com/sun/org/apache/xalan/internal/xsltc/trax/TransformerFactoryImpl")
    static final class TransformerFactoryPatch {
        @Replace
        Templates newTemplates(Source stylesheet) throws TransformerConfigurationException {
            throw noStylesheets();
        }

        @Replace
        TemplatesHandler newTemplatesHandler() throws TransformerConfigurationException {
            throw noStylesheets();
        }
    }

    @Patch("com/sun/org/apache/xpath/internal/functions/Function")
    abstract static class PathFunction {}

    @Patch("com/sun/org/apache/xpath/internal/compiler/FunctionTable")
    static final class FunctionTablePatch {
        @Alias
        private static Class<?>[] m_functions;

        /** Only XSLT installs further functions. */
        @Replace
        PathFunction getFunction(int index) {
            return (PathFunction) factories()[index].run();
        }

        @Fold
        private static ClassAction[] factories() {
            ClassAction[] factories = new ClassAction[m_functions.length];
            for (int i = 0; i < factories.length; i++) {
                factories[i] = m_functions[i] == null ? null : BuildTimeObjects.factory(m_functions[i]);
            }
            return factories;
        }
    }

    /** The JDK prints the causes a second time, finding them by reflection. */
    @Patch("javax/xml/transform/TransformerException")
    @SuppressWarnings("serial")
    static final class TransformerExceptionPatch extends Exception {
        @Alias
        native String getLocationAsString();

        @Replace
        public void printStackTrace(PrintWriter writer) {
            writer = writer != null ? writer : new PrintWriter(System.err);
            if (getLocationAsString() != null) {
                writer.println(getLocationAsString());
            }
            super.printStackTrace(writer);
            writer.flush();
        }
    }

    /** The pool makes its buffers by reflection. */
    @Patch("com/sun/org/apache/xml/internal/utils/StringBufferPool")
    static final class BufferPoolPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static TextBuffer get() {
            return new TextBuffer();
        }

        @Replace
        static void free(TextBuffer buffer) {}
    }

    @Patch("com/sun/org/apache/xml/internal/utils/FastStringBuffer")
    static final class TextBuffer {
        @Alias
        TextBuffer() {}
    }

    /** Its table names nearly every charset, and as literals those names would link them all. */
    @Patch("com/sun/org/apache/xerces/internal/util/EncodingMap")
    static final class EncodingMapPatch {
        @Alias
        static Map<String, String> fIANA2JavaMap;
        @Alias
        static Map<String, String> fJava2IANAMap;

        @Replace
        static String getIANA2JavaMapping(String name) {
            return withoutLiterals(true).get(name);
        }

        @Replace
        static String getJava2IANAMapping(String name) {
            return withoutLiterals(false).get(name);
        }

        @Fold
        private static Map<String, String> withoutLiterals(boolean isToJava) {
            Map<String, String> copy = new HashMap<>();
            for (Map.Entry<String, String> entry : (isToJava ? fIANA2JavaMap : fJava2IANAMap).entrySet()) {
                copy.put(new String(entry.getKey()), new String(entry.getValue()));
            }
            return copy;
        }
    }

    /** Xerces comes here only for classes that a program names in a property. */
    @Patch("com/sun/org/apache/xerces/internal/utils/ObjectFactory")
    static final class ObjectFactoryPatch {
        @Replace
        static Object newInstance(String name, ClassLoader loader, boolean fallsBack) {
            return Implementations.create(name);
        }

        @Replace
        static Class<?> findProviderClass(String name, ClassLoader loader, boolean fallsBack) {
            throw Unsupported.feature("having the JDK's XML parser use a class by its name, such as " + name);
        }
    }

    /** The serialiser tries all the charsets that it has heard of. It looks up the one that it uses again. */
    @Patch("com/sun/org/apache/xml/internal/serializer/Encodings$EncodingInfos")
    static final class EncodingsPatch {
        @Replace
        private String findCharsetNameFor(String name) {
            Charset charset = Charsets.findIfLinked(name);
            return charset == null ? null : charset.name();
        }
    }
}
