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
 * A literal links its whole family: all services whose names agree with it up to the first slash. A literal of the
 * class path may also be the part that several names share, such as {@code HmacSHA} or {@code withRSA}.
 */
final class Algorithms {
    static final String DIGEST = "MessageDigest";
    static final String MAC = "Mac";

    /** The text that asks for every algorithm. */
    private static final String ALL = "ALL-ALGORITHMS";

    /** No name of a family is longer, so most literals need no second look. */
    private static final int MAX_LENGTH = 40;

    /** A shorter start of a name, such as {@code SHA}, is too often meant as it stands. */
    private static final int MIN_PART_LENGTH = 4;

    /** By type and name, as {@link #keyOf} joins them. */
    private final Table<String, LinkedService> linked = new Table<>();

    private final int[] hashes;
    private final boolean hasAllKinds;

    /** If so, there is no need to work out what each algorithm needs, which would take too long. */
    private boolean isLinkingAll;

    /** Only read at build time. */
    private final Map<String, List<Provider.Service>> families = new HashMap<>();

    /** The names that each part stands for. Only read at build time. */
    private final Map<String, List<String>> completions = new HashMap<>();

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
                for (String part : partsOf(familyOf(service.getAlgorithm()))) {
                    completions.computeIfAbsent(part, key -> new ArrayList<>()).add(service.getAlgorithm());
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

        @ForEachConstant(value = "LINKED", skipsJdk = true)
        static void linkCompletions(String literal) {
            LINKED.linkCompletions(literal);
        }
    }

    static final class Macs {
        static final Algorithms LINKED = new Algorithms(MAC, StandardProvider.jce());

        @ForEachConstant("LINKED")
        static void link(String literal) {
            LINKED.link(literal, MAC);
        }

        @ForEachConstant(value = "LINKED", skipsJdk = true)
        static void linkCompletions(String literal) {
            LINKED.linkCompletions(literal);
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
            LINKED.linkCompletions(literal);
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

    /** Works only at build time. */
    static void linkAll() {
        Digests.linkCompletions(ALL);
        Macs.linkCompletions(ALL);
        OfAllKinds.link(ALL);
    }

    /** Null if there is no such algorithm. */
    @Fold
    LinkedService find(String type, String name) {
        if (Stage.isBuildTime()) {
            link(name, type);
        }
        LinkedService service = findLinked(type, name);
        if (service == null && NotLinked.isAmong(hashes, keyOf(type, name))) {
            throw notLinked(name);
        }
        return service;
    }

    static LinkageError notLinked(String name) {
        return NotLinked.error(
                "the algorithm " + name + " exists but was not linked; build with -D cortado.link=all-algorithms");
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
                if (hasAllKinds && !isLinkingAll) {
                    OfAllKinds.linkNeeds(Ascii.upperCase(declared.getAlgorithm()));
                }
            }
        }
    }

    @Cache
    private void linkCompletions(String literal) {
        String part = familyOf(literal);
        isLinkingAll |= part.equals(ALL);
        if (!families.containsKey(part)) {
            for (String name : completions.getOrDefault(part, List.of())) {
                link(name, null);
            }
        }
    }

    /** What comes before a number or a digest in a name, what starts or ends in "with", and the request for all. */
    private static List<String> partsOf(String name) {
        List<String> parts = new ArrayList<>(List.of(ALL));
        for (int i = 1; i < name.length(); i++) {
            boolean startsNumber = isDigit(name.charAt(i)) && !isDigit(name.charAt(i - 1));
            if (i >= MIN_PART_LENGTH && (startsNumber || name.startsWith("SHA", i) || name.startsWith("MD", i))) {
                parts.add(name.substring(0, i));
            } else if (name.startsWith("WITH", i)) {
                parts.add(name.substring(i));
                parts.add(name.substring(0, i + "WITH".length()));
            }
        }
        return parts;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static List<String> namesOf(Provider.Service service) {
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
