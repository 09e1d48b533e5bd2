package cortado.runtime.loader;

import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.net.URL;
import java.util.Objects;

/** The packages of the inputs and of the platform's API. All count as defined, as if all classes had been loaded. */
final class Packages {
    /** The one object for each package that has been asked for. */
    private static final Table<String, PackagePatch> MADE = new Table<>();

    private Packages() {}

    private static final class Modules {
        static final Table<String, ModulePatch> BY_PACKAGE = new Table<>();
        static final Table<String, Integer> PLACES = new Table<>();

        static {
            for (String className : sampleClasses()) {
                boolean mayBeJdk = className.startsWith("java")
                        || Resources.placesOfFolder(packageOf(className).replace('.', '/')).length == 0;
                Class<?> type = mayBeJdk ? Classes.find(className) : null;
                String module = type == null ? null : type.getModule().getName();
                BY_PACKAGE.add(packageOf(className), ModulePatch.named(module));
                int[] places = module != null ? null : Resources.placesOf(className.replace('.', '/') + ".class");
                PLACES.add(packageOf(className), places == null || places.length == 0 ? Resource.JDK : places[0]);
            }
        }
    }

    private static final class Folders {
        /** The folders of the inputs' packages and all above them, whose names scanners compute. */
        static final Table<String, int[]> PLACES = new Table<>();

        static {
            for (String className : sampleClasses()) {
                String folder = className.replace('.', '/');
                do {
                    folder = folder.substring(0, Math.max(folder.lastIndexOf('/'), 0));
                } while (add(folder) && !folder.isEmpty());
            }
        }

        /** Says whether the folder is a new one of the class path. */
        private static boolean add(String folder) {
            if (PLACES.get(folder) != null) {
                return false;
            }
            int[] places = Resources.placesOfFolder(folder);
            PLACES.add(folder, places.length > 0 ? places : null);
            return places.length > 0;
        }
    }

    static PackagePatch of(Class<?> type) {
        return in((ModulePatch) (Object) type.getModule(), type.getPackageName(), CodeSources.placeOf(type));
    }

    @Cache
    private static PackagePatch in(ModulePatch module, String name, int place) {
        if (MADE.get(name) == null) {
            PackagePatch made = new PackagePatch(name, module);
            made.isApplication = module == ModulePatch.named(null);
            ((PackageVersions.VersionPatch) (Object) made).place = place;
            MADE.add(name, made);
        }
        return MADE.get(name);
    }

    /** Null if there is none. */
    static PackagePatch find(String name) {
        ModulePatch module = Modules.BY_PACKAGE.get(Objects.requireNonNull(name));
        return module != null ? in(module, name, Modules.PLACES.get(name)) : MADE.get(name);
    }

    /** The elements of the class path that have this folder, or null unless classes of the inputs are below it. */
    static int[] placesOfFolder(String path) {
        return Folders.PLACES.get(path);
    }

    private static String packageOf(String className) {
        return className.substring(0, Math.max(className.lastIndexOf('.'), 0));
    }

    @BuildTime("classOfEachPackage")
    private static native String[] sampleClasses();

    @Patch("java/lang/Package")
    static final class PackagePatch {
        boolean isApplication;

        @Alias
        PackagePatch(String name, ModulePatch module) {}

        @Alias
        PackagePatch(String name, String specTitle, String specVersion, String specVendor, String title,
                String version, String vendor, URL sealBase, ClassLoaderPatch loader) {}

        @Replace
        static PackagePatch getPackage(String name) {
            return find(name);
        }

        @Replace
        static PackagePatch[] getPackages() {
            throw noList();
        }

        /** {@link Packages} has no annotations at run time, so it stands in where there is no such file. */
        @Replace
        private Class<?> getPackageInfo() {
            Class<?> info = Classes.find(((Package) (Object) this).getName() + ".package-info");
            return info == null ? Packages.class : info;
        }
    }

    static UnsupportedOperationException noList() {
        return Unsupported.feature("listing the packages of the application or of a built-in class loader");
    }
}
