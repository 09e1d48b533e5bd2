package cortado.runtime.io;

import cortado.runtime.Table;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;

/** Serialization shares equal signatures, but has no need to share them with the program's literals. */
@Patch("java/io/ObjectStreamField")
final class SerialSignatures {
    @Redirect("java/lang/String")
    @Cache
    static String intern(String signature) {
        Known.SIGNATURES.add(signature, signature);
        return Known.SIGNATURES.get(signature);
    }

    private static final class Known {
        static final Table<String, String> SIGNATURES = new Table<>();
    }
}
