package cortado.runtime.loader;

import cortado.runtime.Table;
import cortado.runtime.host.ProgramFolder;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.net.URL;

/** What the manifests say of the class path's packages. A module holds only the attributes that its program reads. */
final class PackageVersions {
    private PackageVersions() {}

    /** By {@link #keyOf}. */
    @Fold
    static Table<String, String> valuesOf(String attribute) {
        Table<String, String> values = new Table<>();
        for (int place = 1; place <= ProgramFolder.archiveCount(); place++) {
            String[] pairs = read(place, attribute);
            for (int i = 0; i < pairs.length; i += 2) {
                values.add(keyOf(place, pairs[i]), pairs[i + 1]);
            }
        }
        return values;
    }

    /** A package's own section overrides the main one. As on a JVM, neither counts for the unnamed package. */
    static String find(Table<String, String> values, int place, String packageName) {
        String own = values.get(keyOf(place, packageName.replace('.', '/').concat("/")));
        return own != null || packageName.isEmpty() ? own : values.get(keyOf(place, ""));
    }

    private static String keyOf(int place, String section) {
        return place + ":" + section;
    }

    @BuildTime("manifestValues")
    private static native String[] read(int place, String attribute);

    /** The JDK's own code answers for its packages, and for those that a loader of the program defines. */
    @Patch("java/lang/Package")
    static final class VersionPatch {
        /** The element of the class path that the package's first class came from, or 0. */
        int place;

        @Alias
        native String getName();

        @Inline
        private String attribute(String name, String defined) {
            return place > 0 ? find(valuesOf(name), place, getName()) : defined;
        }

        @Replace
        String getSpecificationTitle() {
            return attribute("Specification-Title", definedSpecificationTitle());
        }

        @Original("getSpecificationTitle")
        private native String definedSpecificationTitle();

        @Replace
        String getSpecificationVersion() {
            return attribute("Specification-Version", definedSpecificationVersion());
        }

        @Original("getSpecificationVersion")
        private native String definedSpecificationVersion();

        @Replace
        String getSpecificationVendor() {
            return attribute("Specification-Vendor", definedSpecificationVendor());
        }

        @Original("getSpecificationVendor")
        private native String definedSpecificationVendor();

        @Replace
        String getImplementationTitle() {
            return attribute("Implementation-Title", definedImplementationTitle());
        }

        @Original("getImplementationTitle")
        private native String definedImplementationTitle();

        @Replace
        String getImplementationVersion() {
            return attribute("Implementation-Version", definedImplementationVersion());
        }

        @Original("getImplementationVersion")
        private native String definedImplementationVersion();

        @Replace
        String getImplementationVendor() {
            return attribute("Implementation-Vendor", definedImplementationVendor());
        }

        @Original("getImplementationVendor")
        private native String definedImplementationVendor();

        @Replace
        boolean isSealed() {
            return isSealedByManifest() || isSealedByDefinition();
        }

        @Original("isSealed")
        private native boolean isSealedByDefinition();

        @Replace
        boolean isSealed(URL base) {
            return isSealedByManifest() ? base.equals(CodeSources.locationOf(place)) : isSealedByDefinition(base);
        }

        @Original("isSealed")
        private native boolean isSealedByDefinition(URL base);

        private boolean isSealedByManifest() {
            return "true".equalsIgnoreCase(attribute("Sealed", null));
        }

        @Replace
        boolean isCompatibleWith(String desired) {
            return specified().isDefinedCompatibleWith(desired);
        }

        @Original("isCompatibleWith")
        private native boolean isDefinedCompatibleWith(String desired);

        @Replace
        @Override
        public String toString() {
            return specified().describeDefinition();
        }

        @Original("toString")
        private native String describeDefinition();

        /** A copy that has the specification in the fields which the JDK's code reads. */
        private VersionPatch specified() {
            return (VersionPatch) (Object) new Packages.PackagePatch(
                    getName(), getSpecificationTitle(), getSpecificationVersion(), null, null, null, null, null,
                    BuiltInLoader.APPLICATION);
        }
    }
}
