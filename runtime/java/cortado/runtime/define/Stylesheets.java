package cortado.runtime.define;

import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.lang.module.ModuleDescriptor;
import javax.xml.transform.Source;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.sax.TemplatesHandler;

/** Gives the JDK's XSLT its compiler back, if the surface has what compiled stylesheets use. */
final class Stylesheets {
    private Stylesheets() {}

    @Patch("com/sun/org/apache/xalan/internal/xsltc/runtime/AbstractTranslet")
    @ForDefinedClasses
    static final class Translet {}

    @Patch("com/sun/org/apache/xalan/internal/xsltc/trax/TransformerFactoryImpl")
    @ForDefinedClasses
    static final class Factory {
        @Previous("newTemplates")
        private native Templates refuse(Source stylesheet) throws TransformerConfigurationException;

        @Original("newTemplates")
        private native Templates compile(Source stylesheet) throws TransformerConfigurationException;

        @Replace
        Templates newTemplates(Source stylesheet) throws TransformerConfigurationException {
            return Surface.includes(Translet.class) ? compile(stylesheet) : refuse(stylesheet);
        }

        @Previous("newTemplatesHandler")
        private native TemplatesHandler refuseHandler() throws TransformerConfigurationException;

        @Original("newTemplatesHandler")
        private native TemplatesHandler createHandler() throws TransformerConfigurationException;

        @Replace
        TemplatesHandler newTemplatesHandler() throws TransformerConfigurationException {
            return Surface.includes(Translet.class) ? createHandler() : refuseHandler();
        }
    }

    /** The JDK puts a stylesheet into a module only to export its own packages to it, which the surface does here. */
    @Patch("com/sun/org/apache/xalan/internal/xsltc/trax/TemplatesImpl")
    @ForDefinedClasses
    static final class Compiled {
        @Replace
        private Module createModule(ModuleDescriptor descriptor, ClassLoader loader) {
            return loader.getUnnamedModule();
        }

        @Redirect("java/lang/Module")
        static Module addExports(Module module, String packageName, Module reader) {
            return module;
        }
    }
}
