package cortado.runtime.text;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Locale;

/**
 * What {@code Formatter} and {@code Scanner} ask of a locale, worked out at build time. The objects never leave those
 * classes, so they drop the methods of {@code Object} that would link currencies and the names of locales.
 */
@SuppressWarnings("serial")
final class NumberSymbols extends DecimalFormatSymbols {
    private static final Table<Locale, NumberSymbols> LINKED = new Table<>();

    private final Layout layout;

    private NumberSymbols(Locale locale) {
        super(locale);
        layout = new Layout(((DecimalFormat) NumberFormat.getNumberInstance(locale)).toPattern(), this);
    }

    static NumberSymbols of(Locale locale) {
        if (Stage.isBuildTime()) {
            link(locale);
        }
        return Locales.require(LINKED.get(locale), locale);
    }

    @ForEachConstant("LINKED")
    @Cache
    static void link(Locale locale) {
        if (LINKED.get(locale) == null) {
            LINKED.add(locale, new NumberSymbols(locale));
        }
    }

    NumberFormat layout() {
        return layout;
    }

    @Override
    public Object clone() {
        return this;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "";
    }

    private static final class Layout extends DecimalFormat {
        Layout(String pattern, DecimalFormatSymbols symbols) {
            super(pattern, symbols);
        }

        @Override
        public Object clone() {
            return this;
        }

        @Override
        public boolean equals(Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public String toString() {
            return "";
        }
    }
}
