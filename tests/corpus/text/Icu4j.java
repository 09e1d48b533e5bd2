//DEPS com.ibm.icu:icu4j:79.1
package com.example;

import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.text.Transliterator;
import com.ibm.icu.util.ULocale;
import java.util.Map;

public class Icu4j {
    public static void main(String[] args) {
        MessageFormat files = new MessageFormat("{count, plural, one {# file} other {# files}}", ULocale.ENGLISH);
        System.out.println(files.format(Map.of("count", 1)) + ", " + files.format(Map.of("count", 1200)));
        System.out.println(new RuleBasedNumberFormat(ULocale.FRENCH, RuleBasedNumberFormat.SPELLOUT).format(81));
        System.out.println(Transliterator.getInstance("Greek-Latin").transliterate("Αλφάβητο"));
    }
}
