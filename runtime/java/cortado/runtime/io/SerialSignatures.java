package cortado.runtime.io;

import cortado.runtime.SharedStrings;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;

/** Serialization shares equal signatures, but has no need to share them with the program's literals. */
@Patch("java/io/ObjectStreamField")
final class SerialSignatures {
    @Redirect("java/lang/String")
    static String intern(String signature) {
        return SharedStrings.share(signature);
    }
}
