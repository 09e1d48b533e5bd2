package cortado.runtime.loader;

import cortado.runtime.host.ProgramFolder;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Provided;
import cortado.runtime.link.Replace;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;

/** Where classes come from: the JARs of the {@link ProgramFolder}, which the URLs of resources name too. */
public final class CodeSources {
    /** By place. */
    private static final ProtectionDomain[] DOMAINS = new ProtectionDomain[ProgramFolder.archiveCount() + 1];

    private CodeSources() {}

    /** The element of the class path that has this class, or {@link Resource#JDK}. */
    @Inline
    static int placeOf(Class<?> type) {
        return ((ClassPlace) (Object) type).place;
    }

    static URL locationOf(int place) {
        reveal();
        try {
            return UrlPatch.ofFile(ProgramFolder.archiveOf(place));
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** Links what a program needs to open the JARs, now that it has their paths. */
    @Fold
    public static void reveal() {
        ProgramFolder.reveal();
        ResourceUrls.areInUse = true;
    }

    @Cache
    private static ProtectionDomain domainOf(int place) {
        if (DOMAINS[place] == null) {
            boolean isJdk = place == Resource.JDK;
            CodeSource source = isJdk ? null : new CodeSource(locationOf(place), (CodeSigner[]) null);
            DOMAINS[place] = new ProtectionDomain(source, null, isJdk ? null : BuiltInLoader.application(), null);
        }
        return DOMAINS[place];
    }

    @Patch("java/lang/Class")
    static final class ClassPlace {
        @Provided
        int place;

        /** An array class that was made at run time knows its place only through its elements. */
        @Replace
        ProtectionDomain getProtectionDomain() {
            Class<?> component = ((Class<?>) (Object) this).getComponentType();
            return component != null ? component.getProtectionDomain() : domainOf(place);
        }
    }
}
