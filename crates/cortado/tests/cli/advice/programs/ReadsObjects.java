import java.util.Base64;
import shop.Streams;

/** Has a library read the objects that it is given in Base64. */
public class ReadsObjects {
    public static void main(String[] args) throws Throwable {
        System.out.println(Streams.read(Base64.getDecoder().decode(args[0])));
    }
}
