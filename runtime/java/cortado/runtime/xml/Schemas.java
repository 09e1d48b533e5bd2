package cortado.runtime.xml;

import cortado.runtime.NotLinked;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** XML Schema is half of the parser. It is linked once the program makes a factory for it or turns on validation. */
final class Schemas {
    @Cache
    private static boolean areLinked;

    private Schemas() {}

    @Fold
    private static void linkIf(boolean validates) {
        if (validates) {
            areLinked = true;
        }
    }

    @ForEachConstant(value = "areLinked", containing = "xml-schema")
    static void linkIfNamed(String literal) {
        if (literal.equals("xml-schema")) {
            areLinked = true;
        }
    }

    @Patch("javax/xml/validation/SchemaFactory")
    static final class FactoryPatch {
        @Replace
        static FactoryPatch newDefaultInstance() {
            linkIf(true);
            return create();
        }

        @Original("newDefaultInstance")
        private static native FactoryPatch create();
    }

    @Patch("javax/xml/parsers/DocumentBuilderFactory")
    static final class DomPatch {
        @Alias
        private boolean validating;

        @Replace
        void setValidating(boolean validates) {
            linkIf(validating = validates);
        }
    }

    @Patch("javax/xml/parsers/SAXParserFactory")
    static final class SaxPatch {
        @Alias
        private boolean validating;

        @Replace
        void setValidating(boolean validates) {
            linkIf(validating = validates);
        }
    }

    /** Every part of XML Schema starts by asking for the built-in types. */
    @Patch("com/sun/org/apache/xerces/internal/impl/dv/SchemaDVFactory")
    abstract static class Types {
        @Replace
        static Types getInstance(String name) {
            if (!areLinked) {
                throw NotLinked.error("XML Schema was not linked; build with -D cortado.link=xml-schema");
            }
            return new StandardTypes();
        }
    }

    @Patch("com/sun/org/apache/xerces/internal/impl/dv/xs/SchemaDVFactoryImpl")
    static final class StandardTypes extends Types {
        @Alias
        StandardTypes() {}
    }
}
