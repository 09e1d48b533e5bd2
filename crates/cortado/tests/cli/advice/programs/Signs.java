import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;

/** Signs with a key of the first algorithm that it is given, and a signature of the second. */
public class Signs {
    public static void main(String[] args) throws Throwable {
        KeyPair keys = KeyPairGenerator.getInstance(args[0]).generateKeyPair();
        Signature signature = Signature.getInstance(args[1]);
        signature.initSign(keys.getPrivate());
        byte[] signed = signature.sign();
        signature.initVerify(keys.getPublic());
        System.out.println(signature.verify(signed));
    }
}
