package cortado.runtime.loader;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Objects;
import java.util.ResourceBundle;

/** One call of {@code ResourceBundle.getBundle}: the walk over candidate locales that its specification describes. */
final class BundleSearch {
    private final String baseName;
    private final ClassLoader loader;
    private final ResourceBundle.Control control;
    private final Map<String, Cached> cache;

    /** What the last bundle that could not be made has thrown. */
    private Exception failure;

    /** What was found for one base name and locale. */
    static final class Cached {
        /** Null if there is no such bundle. */
        BundlePatch bundle;

        /** The next bundle of the chain when this one was loaded. */
        BundlePatch inherited;

        String format;

        /** The time of loading, if the control gives bundles a time to live. */
        long loadTime;
    }

    private BundleSearch(String baseName, ClassLoader loader, ResourceBundle.Control control) {
        this.baseName = Objects.requireNonNull(baseName);
        this.loader = loader;
        this.control = Objects.requireNonNull(control);
        cache = ((ClassLoaderPatch) (Object) loader).bundleCache();
    }

    @RunTimeOnly
    static BundlePatch find(String baseName, Locale locale, ClassLoader loader, ResourceBundle.Control control) {
        BundleSearch search = new BundleSearch(baseName, loader, control);
        BundlePatch root = null;
        Objects.requireNonNull(locale);
        for (Locale next = locale; next != null; next = control.getFallbackLocale(baseName, next)) {
            List<Locale> candidates = control.getCandidateLocales(baseName, next);
            BundlePatch bundle = search.chain(candidates);
            if (bundle != null && (!bundle.locale.equals(Locale.ROOT) || candidates.size() == 1)) {
                return bundle;
            }
            root = root != null ? root : bundle;
        }
        if (root == null) {
            InternalClasses.refuseIfPossible(baseName);
            String message = "Can't find bundle for base name " + baseName + ", locale " + locale;
            MissingResourceException missing = new MissingResourceException(message, baseName + "_" + locale, "");
            missing.initCause(search.failure);
            throw missing;
        }
        return root;
    }

    /** The most specific bundle, with its parents; null if there is none. */
    private BundlePatch chain(List<Locale> candidates) {
        BundlePatch found = null;
        for (int i = candidates.size() - 1; i >= 0; i--) {
            BundlePatch bundle = cachedOrLoaded(candidates.get(i), found);
            found = bundle != null ? bundle : found;
        }
        return found;
    }

    private BundlePatch cachedOrLoaded(Locale locale, BundlePatch inherited) {
        String key = baseName + " " + locale;
        long timeToLive = control.getTimeToLive(baseName, locale);
        Cached cached = cache.get(key);
        boolean isStale = cached != null && timeToLive >= 0 && isStale(cached, locale, timeToLive);
        if (cached == null || isStale || cached.bundle != null && cached.inherited != inherited) {
            cached = load(locale, inherited, isStale && cached.bundle != null);
            cached.loadTime = timeToLive >= 0 ? System.currentTimeMillis() : 0;
            if (timeToLive != ResourceBundle.Control.TTL_DONT_CACHE) {
                cache.put(key, cached);
            }
        }
        return cached.bundle;
    }

    /** A bundle that has expired but needs no reloading starts a new life. */
    private boolean isStale(Cached cached, Locale locale, long timeToLive) {
        long now = System.currentTimeMillis();
        if (now - cached.loadTime < timeToLive) {
            return false;
        }
        ResourceBundle bundle = (ResourceBundle) (Object) cached.bundle;
        if (bundle == null || control.needsReload(baseName, locale, cached.format, loader, bundle, cached.loadTime)) {
            return true;
        }
        cached.loadTime = now;
        return false;
    }

    private Cached load(Locale locale, BundlePatch inherited, boolean reloads) {
        Cached loaded = new Cached();
        List<String> formats = control.getFormats(baseName);
        for (int i = 0; i < formats.size() && loaded.bundle == null; i++) {
            loaded.format = formats.get(i);
            try {
                Object made = control.newBundle(baseName, locale, loaded.format, loader, reloads);
                loaded.bundle = (BundlePatch) made;
            } catch (Exception e) {
                failure = e;
            }
        }
        if (loaded.bundle != null) {
            loaded.inherited = inherited;
            loaded.bundle.adopt(baseName, locale, inherited);
        } else if (formats.contains("java.class")) {
            Bundles.refuseIfUnlinked(control.toBundleName(baseName, locale), locale);
        }
        return loaded;
    }

    /** The way in for the JDK's other modules. */
    @Patch("java/util/ResourceBundle$1")
    static final class SharedAccessPatch {
        @Replace
        BundlePatch getBundle(String baseName, Locale locale, Module module) {
            return BundlePatch.getBundle(baseName, locale);
        }
    }

    /** The methods are inlined, so that a constant base name shows. */
    @Patch("java/util/ResourceBundle")
    static final class BundlePatch {
        @Alias
        String name;

        @Alias
        Locale locale;

        @Alias
        BundlePatch parent;

        /** A parent that the bundle has chosen itself stays. */
        void adopt(String baseName, Locale ownLocale, BundlePatch inherited) {
            name = baseName;
            locale = ownLocale;
            if (parent == null) {
                setParent(inherited);
            }
        }

        @Alias
        native void setParent(BundlePatch newParent);

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName) {
            return getBundle(baseName, Locale.getDefault());
        }

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName, Locale locale) {
            return getBundle(baseName, locale, BuiltInLoader.application());
        }

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName, Locale locale, ClassLoader loader) {
            return getBundle(baseName, locale, loader, Bundles.CONTROL);
        }

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName, Module module) {
            return getBundle(baseName, Locale.getDefault(), module);
        }

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName, Locale locale, Module module) {
            ClassLoader loader = module.getClassLoader();
            return getBundle(baseName, locale, loader != null ? loader : BuiltInLoader.application());
        }

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName, ResourceBundle.Control control) {
            return getBundle(baseName, Locale.getDefault(), control);
        }

        @Replace
        @Inline
        static BundlePatch getBundle(String baseName, Locale locale, ResourceBundle.Control control) {
            return getBundle(baseName, locale, BuiltInLoader.application(), control);
        }

        @Replace
        @Inline
        static BundlePatch getBundle(
                String baseName, Locale locale, ClassLoader loader, ResourceBundle.Control control) {
            Bundles.linkConstant(baseName);
            return find(baseName, locale, loader, control);
        }

        @Replace
        static void clearCache() {
            clearCache(BuiltInLoader.application());
        }

        @Replace
        @RunTimeOnly
        static void clearCache(ClassLoader loader) {
            ((ClassLoaderPatch) (Object) loader).bundleCache().clear();
        }
    }

    @Patch("java/util/ResourceBundle$Control")
    static final class ControlPatch {
        @Replace
        ResourceBundle newBundle(String baseName, Locale locale, String format, ClassLoader loader, boolean reloads)
                throws IOException {
            String name = ((ResourceBundle.Control) (Object) this).toBundleName(baseName, locale);
            ResourceBundle bundle = Bundles.create(name, format, loader);
            String oldName = bundle == null ? Bundles.withObsoleteLanguage(name, locale) : null;
            return oldName == null ? bundle : Bundles.create(oldName, format, loader);
        }
    }
}
