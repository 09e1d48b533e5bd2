import java.nio.charset.Charset;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.Signature;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import javax.crypto.Cipher;
import javax.crypto.Mac;

/** Looks things up by constant names, and the class of its argument, if it has one, by a computed name. */
public class ConstantLookups {
    /** Nothing names this class. */
    public static class Plugin {
        @Override
        public String toString() {
            return "plugged in";
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            System.out.println(Class.forName(args[0]).getConstructor().newInstance());
            return;
        }
        new ConstantLookups().lookUp(List.of("a").get(args.length));
    }

    private void lookUp(Object value) throws Exception {
        System.out.println(value.getClass().getMethod("length").invoke(value));
        System.out.println(Class.forName("java.util.BitSet").getConstructor().newInstance());
        System.out.println(new String(getClass().getResourceAsStream("page.txt").readAllBytes(), "Shift_JIS"));
        System.out.println(Thread.currentThread().getContextClassLoader().getResource("other.txt") != null);
        System.out.println(ResourceBundle.getBundle("messages", Locale.GERMAN).getString("hello"));
        System.out.println(Charset.forName("EUC-KR") + " " + "x".getBytes("Big5").length);
        System.out.println(NumberFormat.getInstance(Locale.forLanguageTag("de-CH")).format(1234.5).length());
        System.out.println(MessageDigest.getInstance("SHA3-256").digest().length);
        System.out.println(Mac.getInstance("HmacSHA512").getMacLength());
        System.out.println(Cipher.getInstance("AES/GCM/NoPadding").getBlockSize());
        System.out.println(Signature.getInstance("SHA256withRSA").getAlgorithm());
        System.out.println(KeyFactory.getInstance("EC").getAlgorithm());
        System.out.println(String.format("%tY", 100_000_000L));
        System.out.println("This text only mentions".concat(" ").concat("unused.txt"));
    }
}
