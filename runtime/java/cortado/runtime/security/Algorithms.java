package cortado.runtime.security;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.loader.Classes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the JDK's implementations of digests and MACs by name, without its list of providers. At run time there are
 * those that the program's literals name.
 */
final class Algorithms {
    /** Each row is a class of {@code sun.security.provider} and its names. */
    private static final String[] DIGEST_ROWS = {
        "MD2 MD2",
        "MD5 MD5",
        "SHA SHA-1 SHA1 SHA",
        "SHA2$SHA224 SHA-224 SHA224",
        "SHA2$SHA256 SHA-256 SHA256",
        "SHA5$SHA384 SHA-384 SHA384",
        "SHA5$SHA512 SHA-512 SHA512",
        "SHA5$SHA512_224 SHA-512/224 SHA512/224",
        "SHA5$SHA512_256 SHA-512/256 SHA512/256",
        "SHA3$SHA224 SHA3-224",
        "SHA3$SHA256 SHA3-256",
        "SHA3$SHA384 SHA3-384",
        "SHA3$SHA512 SHA3-512",
    };

    /** The same for {@code com.sun.crypto.provider}. */
    private static final String[] MAC_ROWS = {
        "HmacMD5 HmacMD5",
        "HmacSHA1 HmacSHA1",
        "HmacCore$HmacSHA224 HmacSHA224",
        "HmacCore$HmacSHA256 HmacSHA256",
        "HmacCore$HmacSHA384 HmacSHA384",
        "HmacCore$HmacSHA512 HmacSHA512",
        "HmacCore$HmacSHA512_224 HmacSHA512/224",
        "HmacCore$HmacSHA512_256 HmacSHA512/256",
        "HmacCore$HmacSHA3_224 HmacSHA3-224",
        "HmacCore$HmacSHA3_256 HmacSHA3-256",
        "HmacCore$HmacSHA3_384 HmacSHA3-384",
        "HmacCore$HmacSHA3_512 HmacSHA3-512",
    };

    static final Algorithms DIGESTS = new Algorithms("sun.security.provider.", DIGEST_ROWS);
    static final Algorithms MACS = new Algorithms("com.sun.crypto.provider.", MAC_ROWS);

    private final Table<String, String> classNames = new Table<>();
    private final Table<String, ClassAction> linked = new Table<>();
    private final int[] hashes;

    private Algorithms(String prefix, String[] rows) {
        List<String> names = new ArrayList<>();
        for (String row : rows) {
            String[] words = row.split(" ");
            for (int i = 1; i < words.length; i++) {
                names.add(upperCase(words[i]));
                classNames.add(upperCase(words[i]), prefix + words[0]);
            }
        }
        hashes = new int[names.size()];
        Arrays.setAll(hashes, i -> names.get(i).hashCode());
        Arrays.sort(hashes);
    }

    /** What makes an implementation, or null if there is no such algorithm. */
    @Fold
    ClassAction find(String name) {
        if (Stage.isBuildTime()) {
            link(name);
        }
        ClassAction factory = linked.get(upperCase(name));
        if (factory == null) {
            NotLinked.refuseIfAmong(hashes, "the algorithm", upperCase(name));
        }
        return factory;
    }

    @Cache
    private void link(String name) {
        String key = name.length() < 16 ? upperCase(name) : "";
        String className = classNames.get(key);
        if (className != null && linked.get(key) == null) {
            linked.add(key, BuildTimeObjects.factory(Classes.find(className)));
        }
    }

    @ForEachConstant("DIGESTS")
    static void linkDigest(String literal) {
        DIGESTS.link(literal);
    }

    @ForEachConstant("MACS")
    static void linkMac(String literal) {
        MACS.link(literal);
    }

    private static String upperCase(String name) {
        char[] text = name.toCharArray();
        for (int i = 0; i < text.length; i++) {
            text[i] = text[i] >= 'a' && text[i] <= 'z' ? (char) (text[i] - 'a' + 'A') : text[i];
        }
        return new String(text);
    }
}
