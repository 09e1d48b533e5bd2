import java.util.Locale;
import java.util.MissingResourceException;
import java.util.ResourceBundle;

/** Prints a word from each bundle that it is given, with the language that follows its name. */
public class ReadsBundles {
    public static void main(String[] args) throws Throwable {
        for (int i = 0; i < args.length; i += 2) {
            try {
                Locale locale = Locale.forLanguageTag(args[i + 1]);
                System.out.println(ResourceBundle.getBundle(args[i], locale).getString("yes"));
            } catch (MissingResourceException absent) {
                System.out.println("no " + args[i]);
            }
        }
    }
}
