import java.lang.invoke.MethodType;
import java.util.Locale;

/** Looks up the classes in a descriptor, and locales that have no language tag or that hold data. */
public class OddLookups {
    @SuppressWarnings("deprecation")
    public static void main(String[] args) {
        System.out.println(MethodType.fromMethodDescriptorString(args[0], null));
        for (int index = 1; index < args.length; index++) {
            boolean isTag = args[index].contains("-");
            Locale locale = isTag ? Locale.forLanguageTag(args[index]) : new Locale(args[index]);
            System.out.println(String.format(locale, "%.1f", 1.5));
        }
    }
}
