import java.security.MessageDigest;

/** Uses each digest that it is given. */
public class Digests {
    public static void main(String[] args) throws Throwable {
        for (String name : args) {
            System.out.println(MessageDigest.getInstance(name).digest()[0]);
        }
    }
}
