package cortado.runtime.loader;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.ResourceBundle;

/** Resource bundles that a {@code Control} finds. It can choose only among those that {@link Bundles} has linked. */
final class ControlledBundles {
    private static final Map<String, Bundles.BundlePatch> LOADED = new HashMap<>();

    private ControlledBundles() {}

    @RunTimeOnly
    private static Object find(String baseName, Locale locale, ClassLoader loader, ResourceBundle.Control control) {
        Objects.requireNonNull(baseName);
        Objects.requireNonNull(loader);
        Bundles.BundlePatch root = null;
        try {
            for (Locale next = Objects.requireNonNull(locale); next != null; ) {
                Bundles.BundlePatch bundle = chain(baseName, next, loader, control);
                if (bundle != null && (!bundle.locale.equals(Locale.ROOT) || next.equals(Locale.ROOT))) {
                    return bundle;
                }
                root = root != null ? root : bundle;
                next = control.getFallbackLocale(baseName, next);
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw (RuntimeException) Bundles.missing(baseName, locale).initCause(e);
        }
        if (root == null) {
            throw Bundles.missing(baseName, locale);
        }
        return root;
    }

    private static Bundles.BundlePatch chain(
            String baseName, Locale locale, ClassLoader loader, ResourceBundle.Control control)
            throws IOException, ReflectiveOperationException {
        List<Locale> candidates = control.getCandidateLocales(baseName, locale);
        Bundles.BundlePatch found = null;
        for (int i = candidates.size() - 1; i >= 0; i--) {
            Locale candidate = candidates.get(i);
            Bundles.BundlePatch bundle = LOADED.get(baseName + " " + candidate);
            for (String format : control.getFormats(baseName)) {
                Object made = bundle != null ? null : control.newBundle(baseName, candidate, format, loader, false);
                if (made != null) {
                    bundle = ((Bundles.BundlePatch) made).adopt(baseName, candidate, found);
                    LOADED.put(baseName + " " + candidate, bundle);
                }
            }
            found = bundle != null ? bundle : found;
        }
        return found;
    }

    @Patch("java/util/ResourceBundle")
    static final class BundlePatch {
        @Replace
        static ResourceBundle getBundle(String baseName, ResourceBundle.Control control) {
            return getBundle(baseName, Locale.getDefault(), control);
        }

        @Replace
        static ResourceBundle getBundle(String baseName, Locale locale, ResourceBundle.Control control) {
            return getBundle(baseName, locale, BuiltInLoader.application(), control);
        }

        @Replace
        static ResourceBundle getBundle(
                String baseName, Locale locale, ClassLoader loader, ResourceBundle.Control control) {
            return (ResourceBundle) find(baseName, locale, loader, control);
        }

        @Replace
        static void clearCache() {
            LOADED.clear();
        }

        @Replace
        static void clearCache(ClassLoader loader) {
            Objects.requireNonNull(loader);
            LOADED.clear();
        }
    }

    @Patch("java/util/ResourceBundle$Control")
    static final class ControlPatch {
        @Replace
        ResourceBundle newBundle(String baseName, Locale locale, String format, ClassLoader loader, boolean reloads) {
            String name = ((ResourceBundle.Control) (Object) this).toBundleName(baseName, locale);
            return (ResourceBundle) switch (format) {
                case "java.class" -> Bundles.ofClass(name);
                case "java.properties" -> Bundles.ofProperties(name);
                default -> throw new IllegalArgumentException("unknown format: " + format);
            };
        }
    }
}
