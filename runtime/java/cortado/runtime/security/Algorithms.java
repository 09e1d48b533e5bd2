package cortado.runtime.security;

import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.text.Ascii;
import java.security.Provider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the services of the JDK's providers by name. At run time there are those that the program's literals name.
 * A literal links its whole family: all services whose names agree with it up to the first slash.
 */
final class Algorithms {
    static final String DIGEST = "MessageDigest";
    static final String MAC = "Mac";

    /** No name of a family is longer, so most literals need no second look. */
    private static final int MAX_LENGTH = 40;

    /** By type and name, as {@link #keyOf} joins them. */
    private final Table<String, LinkedService> linked = new Table<>();

    private final int[] hashes;
    private final boolean hasAllKinds;

    /** Only read at build time. */
    private final Map<String, List<Provider.Service>> families = new HashMap<>();

    /** Takes the services of one type, or for null of all. */
    private Algorithms(String type, StandardProvider... providers) {
        List<String> keys = new ArrayList<>();
        for (StandardProvider provider : providers) {
            for (Provider.Service service : provider.declared) {
                if (type != null && !type.equals(service.getType())) {
                    continue;
                }
                for (String name : namesOf(service)) {
                    keys.add(keyOf(service.getType(), name));
                    families.computeIfAbsent(familyOf(name), family -> new ArrayList<>()).add(service);
                }
            }
        }
        hashes = NotLinked.hashesOf(keys);
        hasAllKinds = type == null;
    }

    /** Digests and MACs are common and small, so they have tables that link no list of providers. */
    static final class Digests {
        static final Algorithms LINKED = new Algorithms(DIGEST, StandardProvider.sun());

        @ForEachConstant("LINKED")
        static void link(String literal) {
            LINKED.link(literal, DIGEST);
        }
    }

    static final class Macs {
        static final Algorithms LINKED = new Algorithms(MAC, StandardProvider.jce());

        @ForEachConstant("LINKED")
        static void link(String literal) {
            LINKED.link(literal, MAC);
        }
    }

    /** The JDK has a literal for every algorithm, so its literals count only for the small ones. */
    static final class OfAllKinds {
        static final Algorithms LINKED = new Algorithms(null, StandardProvider.all());

        /** If a linked name contains the first word of a row, its implementation may look up the others. */
        private static final String[] NEEDS = {
            "AES GCM",
            "CHACHA20 ChaCha20-Poly1305",
            "RSA RSA RSASSA-PSS OAEP SHA-1 SHA-256 SHA-384 SHA-512",
            "ECD EC",
            "WITHDSA DSA",
            "X.509 SHA256withRSA SHA384withRSA SHA512withRSA SHA256withECDSA SHA384withECDSA Ed25519",
            "JKS X.509",
            "PKIX X.509 Collection",
            "PKCS12 X.509 PBE PBES2 PBEWithHmacSHA256AndAES_256 HmacPBESHA256",
            "PBEWITHHMAC PBES2 AES",
        };

        @ForEachConstant("LINKED")
        static void linkSmall(String literal) {
            LINKED.link(literal, DIGEST);
            LINKED.link(literal, MAC);
        }

        @ForEachConstant(value = "LINKED", skipsJdk = true)
        static void link(String literal) {
            LINKED.link(literal, null);
        }

        static void linkNeeds(String name) {
            for (String row : NEEDS) {
                String[] words = row.split(" ");
                for (int index = 1; index < words.length && name.contains(words[0]); index++) {
                    LINKED.link(words[index], null);
                    Digests.link(words[index]);
                }
            }
        }
    }

    /** Null if there is no such algorithm. */
    @Fold
    LinkedService find(String type, String name) {
        if (Stage.isBuildTime()) {
            link(name, type);
        }
        LinkedService service = findLinked(type, name);
        if (service == null && NotLinked.isAmong(hashes, keyOf(type, name))) {
            throw NotLinked.error("the algorithm " + name, name);
        }
        return service;
    }

    /** Null unless the algorithm is linked. */
    LinkedService findLinked(String type, String name) {
        return linked.get(keyOf(type, name));
    }

    /** Links the services of one type, or for null of all. */
    @Cache
    private void link(String literal, String type) {
        for (Provider.Service declared : families.getOrDefault(familyOf(literal), List.of())) {
            boolean isWanted = type == null || type.equalsIgnoreCase(declared.getType());
            if (isWanted && linked.get(keyOf(declared.getType(), declared.getAlgorithm())) == null) {
                LinkedService service = new LinkedService(declared);
                namesOf(declared).forEach(name -> linked.add(keyOf(declared.getType(), name), service));
                if (hasAllKinds) {
                    OfAllKinds.linkNeeds(Ascii.upperCase(declared.getAlgorithm()));
                }
            }
        }
    }

    private static List<String> namesOf(Provider.Service service) {
        List<String> names = new ArrayList<>(((ServicePatch) (Object) service).aliases);
        names.add(service.getAlgorithm());
        return names;
    }

    private static String keyOf(String type, String name) {
        return Ascii.upperCase(type + "." + name);
    }

    private static String familyOf(String name) {
        int slash = name.indexOf('/');
        int length = slash < 0 ? name.length() : slash;
        return length > MAX_LENGTH ? "" : Ascii.upperCase(name.substring(0, length));
    }

    @Patch("java/security/Provider$Service")
    static final class ServicePatch {
        @Alias
        List<String> aliases;

        @Alias
        Map<Object, String> attributes;
    }
}
