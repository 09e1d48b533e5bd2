import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Security;
import java.security.cert.CertPath;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** Asks for what a module lacks or cannot do, and prints each refusal. It gets a class's name and a method's. */
public class Refusals {
    int small;

    private static void show(Callable<Object> request) throws Exception {
        try {
            System.out.println("got " + request.call());
        } catch (LinkageError | UnsupportedOperationException refusal) {
            System.out.println(refusal.getMessage());
        }
    }

    /** Reads a long through {@code Unsafe}, which javac would warn of if it were named. */
    private static Object readLong(long distance) throws Exception {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Field small = Refusals.class.getDeclaredField("small");
        long offset = (long) type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, small);
        try {
            Method getLong = type.getMethod("getLong", Object.class, long.class);
            return getLong.invoke(unsafe, new Refusals(), offset + distance);
        } catch (InvocationTargetException thrown) {
            throw (RuntimeException) thrown.getCause();
        }
    }

    /** The validator reads this property in an initialiser that runs at build time. */
    private static Object disableDigest() throws Exception {
        Security.setProperty("jdk.certpath.disabledAlgorithms", "SHA256");
        CertPath path = CertificateFactory.getInstance("X.509").generateCertPath(List.of());
        PublicKey key = KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic();
        PKIXParameters parameters = new PKIXParameters(Set.of(new TrustAnchor("CN=root", key, null)));
        return CertPathValidator.getInstance("PKIX").validate(path, parameters);
    }

    public static void main(String[] args) throws Exception {
        show(() -> Class.forName(args[0]));
        show(() -> List.of(new ArrayList<>(), "text").get(args.length - 2).getClass().getDeclaredMethod(args[1]));
        show(() -> readLong(0));
        show(() -> readLong(4));
        show(Refusals::disableDigest);
    }
}
