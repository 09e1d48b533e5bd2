import java.text.NumberFormat;
import java.time.ZoneId;
import java.util.Locale;

/** Prints the defaults that come from the host, each as a class initialiser has seen it. */
public class Settings {
    static final class Zone {
        static final String ID = ZoneId.systemDefault().getId();
    }

    static final class Language {
        static final String TAG = Locale.getDefault().toLanguageTag();
    }

    static final class Price {
        static final String TEXT = NumberFormat.getCurrencyInstance().format(1234.5).replace('\u00a0', ' ');
    }

    static final class User {
        static final String HOME = System.getProperty("user.home");
    }

    public static void main(String[] args) {
        String language = System.getProperty("user.language") + "_" + System.getProperty("user.country");
        System.out.println(String.join("|", Zone.ID, Language.TAG, language, Price.TEXT, User.HOME));
    }
}
