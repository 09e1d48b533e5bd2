// Covers locales that are made from computed names, in each way, beside literals for their languages.
import java.util.List;
import java.util.Locale;

public class ComputedLanguages {
    enum Language {
        DANISH("da"),
        CZECH("cs");

        final String code;

        Language(String code) {
            this.code = code;
        }
    }

    static void show(Locale locale) {
        System.out.println(locale + " " + String.format(locale, "%,.1f", 12345.6).chars().boxed().toList());
    }

    @SuppressWarnings("deprecation")
    public static void main(String[] args) {
        for (Language language : Language.values()) {
            show(new Locale(language.code));
            show(new Locale.Builder().setLanguage(language.code).build());
        }
        List.of("hu,ro".split(",")).stream().map(Locale::forLanguageTag).forEach(ComputedLanguages::show);
    }
}
