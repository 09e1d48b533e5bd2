package cortado.record;

import java.nio.charset.Charset;
import java.security.Provider;
import java.util.Locale;

/** Notes the parts of the class library that are linked by name: charsets, algorithms, locales and features. */
public final class LibraryHooks {
    private static final String PATTERN = "java/util/regex/Pattern";
    private static final String LOGGING = "java.util.logging.config.";

    private LibraryHooks() {}

    @Before(type = "java/nio/charset/Charset", methods = "lookup")
    public static void findCharset(String name) {
        if (!Log.wants(name)) {
            return;
        }
        Charset charset;
        Log.pause();
        try {
            charset = Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            return;
        } finally {
            Log.resume();
        }
        // Every module has these, and the JDK itself looks them up all the time.
        if (isStandard(charset.name()) || Log.note("charset", charset.name())) {
            Log.settle(name);
        }
    }

    private static boolean isStandard(String charset) {
        return charset.startsWith("UTF-") || charset.equals("ISO-8859-1") || charset.equals("US-ASCII");
    }

    @Before(type = "java/security/Provider", methods = "getService")
    public static void findAlgorithm(Provider provider, String type, String name) {
        if (type == null || name == null || !Log.isListening() || !Callers.isJdk(provider.getClass())) {
            return;
        }
        Provider.Service service;
        Log.pause();
        try {
            service = provider.getService(type, name);
        } finally {
            Log.resume();
        }
        if (service != null) {
            useAlgorithm(service);
        }
    }

    @Before(type = "java/security/Provider$Service", methods = "newInstance")
    public static void useAlgorithm(Provider.Service service) {
        if (Log.wants(service) && Callers.isJdk(service.getProvider().getClass())) {
            Log.note("algorithm", service.getAlgorithm());
        }
    }

    @Before(type = "sun/util/locale/provider/LocaleProviderAdapter", methods = "getAdapter")
    public static void findFormats(Class<?> provider, Locale locale) {
        use(locale);
    }

    @Before(type = "sun/util/locale/provider/LocaleServiceProviderPool", methods = "getLocalizedObjectImpl")
    public static void findName(Object pool, Object getter, Locale locale) {
        use(locale);
    }

    /** Greek comes here in any locale, and needs no data. */
    @Before(type = "java/lang/ConditionalSpecialCasing", methods = "lookUpTable")
    public static void mapCase(String text, int index, Locale locale) {
        String language = locale.getLanguage();
        if (language.equals("az") || language.equals("lt") || language.equals("tr")) {
            use(locale);
        }
    }

    private static void use(Locale locale) {
        if (Log.wants(locale)) {
            Log.noteAlways("locale", LocaleNames.of(locale));
            Log.settle(locale);
        }
    }

    @Before(type = "java/util/Formatter$FormatSpecifier", methods = "printDateTime")
    public static void formatDate() {
        Log.noteAlways("feature", "date-formats");
    }

    @Before(type = "java/text/DateFormatSymbols", methods = {"equals", "hashCode"})
    public static void compareZoneNames() {
        formatDate();
    }

    @Before(type = "java/text/MessageFormat", methods = "applyPattern")
    public static void changeMessage(Object format, String pattern) {
        parseMessage(pattern);
    }

    /** The types and styles that JDK 23 added have an underscore, but for {@code list}. */
    @Before(type = "java/text/MessageFormat", methods = "<init>")
    public static void parseMessage(String pattern) {
        for (int at = pattern == null ? -1 : pattern.indexOf('{'); at >= 0; at = pattern.indexOf('{', at + 1)) {
            String argument = pattern.substring(at, Math.max(at, pattern.indexOf('}', at)));
            if (argument.indexOf(',') >= 0) {
                boolean isModern = argument.indexOf('_') >= 0 || argument.toLowerCase(Locale.ROOT).contains("list");
                Log.noteAlways("feature", isModern ? "all-message-types" : "typed-messages");
            }
        }
    }

    @Before(type = "sun/util/locale/provider/TimeZoneNameUtility", methods = "convertLDMLShortID")
    public static void expandZoneId() {
        Log.noteAlways("feature", "u-tz");
    }

    /** The feature matters only to a program that can reach XML catalogs. */
    @Before(type = "java/net/URI", methods = "encode")
    public static void encodeUri(String uri) {
        for (int i = 0; i < uri.length(); i++) {
            if (uri.charAt(i) > 0x7f) {
                Log.noteAlways("feature", "catalogs");
                return;
            }
        }
    }

    @Before(type = "java/util/JapaneseImperialCalendar", methods = "<init>")
    public static void makeJapaneseCalendar() {
        Log.noteAlways("feature", "japanese");
    }

    @Before(type = "java/util/logging/LogManager", methods = "readConfiguration")
    public static void configureLogging() {
        if (System.getProperty(LOGGING + "file") != null || System.getProperty(LOGGING + "class") != null) {
            Log.noteAlways("feature", "logging-configuration");
        }
    }

    @Before(type = PATTERN + "$XGrapheme", methods = "<init>")
    public static void matchGrapheme() {
        Log.noteAlways("feature", "graphemes");
    }

    @Before(type = PATTERN + "$GraphemeBound", methods = "<init>")
    public static void matchGraphemeBoundary() {
        matchGrapheme();
    }

    @Before(type = "java/util/regex/CharPredicates", methods = {"forUnicodeBlock", "forUnicodeScript"})
    public static void matchScript() {
        Log.noteAlways("feature", "unicode-properties");
    }

    @Before(type = PATTERN, methods = "N")
    public static void matchNamedCharacter() {
        Log.noteAlways("feature", "character-names");
    }

    @Before(type = PATTERN, methods = "normalize")
    public static void expandEquivalents() {
        Log.noteAlways("feature", "canonical-equivalence");
    }

    @Before(type = PATTERN + "$NFCCharProperty", methods = "<init>")
    public static void matchEquivalents() {
        expandEquivalents();
    }

    @Before(type = "java/time/chrono/HijrahChronology", methods = "loadCalendarData")
    public static void loadHijrahMonths() {
        Log.noteAlways("feature", "Hijrah");
    }

    @Before(type = "com/sun/org/apache/xerces/internal/impl/dv/SchemaDVFactory", methods = "getInstance")
    public static void loadSchemaTypes() {
        Log.noteAlways("feature", "xml-schema");
    }

    @Before(type = "sun/nio/ch/Net", methods = {"socket", "serverSocket"})
    public static void openSocket() {
        Log.noteAlways("feature", "tcp-sockets");
    }

    @Before(type = "sun/security/ssl/SSLContextImpl", methods = "<init>")
    public static void startTls() {
        Log.noteAlways("feature", "tls-sockets");
    }
}
