package cortado.runtime.define;

import cortado.runtime.link.ForDefinedClasses;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Previous;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import cortado.runtime.loader.BuiltInLoader;
import cortado.runtime.loader.Classes;
import java.io.IOException;
import java.util.Locale;
import java.util.ResourceBundle;

/** Lets a defined class find the resource bundles of its own loader, and be one. */
final class BundlePatches {
    private BundlePatches() {}

    @Patch("java/util/ResourceBundle")
    @ForDefinedClasses
    static final class Lookups {
        @Replace
        @WithCaller
        static ResourceBundle getBundle(String name) {
            return getBundle(name, Object.class);
        }

        @Inline
        static ResourceBundle getBundle(String name, Class<?> caller) {
            return getBundle(name, Locale.getDefault(), caller);
        }

        @Replace
        @WithCaller
        static ResourceBundle getBundle(String name, Locale locale) {
            return getBundle(name, locale, Object.class);
        }

        @Inline
        static ResourceBundle getBundle(String name, Locale locale, Class<?> caller) {
            return ResourceBundle.getBundle(name, locale, loaderOf(caller));
        }

        @Replace
        @WithCaller
        static ResourceBundle getBundle(String name, ResourceBundle.Control control) {
            return getBundle(name, control, Object.class);
        }

        @Inline
        static ResourceBundle getBundle(String name, ResourceBundle.Control control, Class<?> caller) {
            return getBundle(name, Locale.getDefault(), control, caller);
        }

        @Replace
        @WithCaller
        static ResourceBundle getBundle(String name, Locale locale, ResourceBundle.Control control) {
            return getBundle(name, locale, control, Object.class);
        }

        @Inline
        static ResourceBundle getBundle(String name, Locale locale, ResourceBundle.Control control, Class<?> caller) {
            return ResourceBundle.getBundle(name, locale, loaderOf(caller), control);
        }

        @Replace
        @WithCaller
        static void clearCache() {
            clearCache(Object.class);
        }

        static void clearCache(Class<?> caller) {
            ResourceBundle.clearCache(loaderOf(caller));
        }

        private static ClassLoader loaderOf(Class<?> caller) {
            ClassLoader loader = caller.getClassLoader();
            return loader != null ? loader : BuiltInLoader.application();
        }
    }

    @Patch("cortado/runtime/loader/Bundles")
    @ForDefinedClasses
    static final class Factory {
        @Previous("create")
        private static native ResourceBundle createLinked(String name, String format, ClassLoader loader)
                throws IOException;

        @Replace
        static ResourceBundle create(String name, String format, ClassLoader loader) throws IOException {
            boolean mayBeDefined =
                    Surface.includes(ResourceBundle.class) && format.equals("java.class") && !Classes.mayExist(name);
            return mayBeDefined ? createDefined(name, loader) : createLinked(name, format, loader);
        }

        private static ResourceBundle createDefined(String name, ClassLoader loader) {
            try {
                Class<?> type = Namespace.load(loader, name);
                return ResourceBundle.class.isAssignableFrom(type) ? (ResourceBundle) instantiate(type) : null;
            } catch (ClassNotFoundException absent) {
                return null;
            }
        }

        private static Object instantiate(Class<?> type) {
            Callee constructor = Resolution.method(type, Member.CONSTRUCTOR, "()V");
            return constructor.callBoxed(constructor.newArguments(new Object[] {LinkedOperations.allocate(type)}));
        }
    }
}
