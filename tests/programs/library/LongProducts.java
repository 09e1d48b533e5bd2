// Formats longs whose product with the multiplier overflows, which the module does without BigInteger.
import java.math.RoundingMode;
import java.text.*;
import java.util.Locale;

public class LongProducts {
    public static void main(String[] args) {
        long[] numbers = {0, 1, -1, 999, 92233720368547758L, 92233720368547759L, -99999999999999995L, 5000000000000000000L,
            Long.MAX_VALUE, Long.MIN_VALUE};
        for (String pattern : new String[] {"#,##0.00", "0.###E0", "##0.#E0", "#E0", "0;(0)"}) {
            for (int multiplier : new int[] {0, 1, -1, 100, -1000, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
                DecimalFormat format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
                format.setMultiplier(multiplier);
                format.setRoundingMode(multiplier < 0 ? RoundingMode.FLOOR : RoundingMode.HALF_EVEN);
                StringBuffer line = new StringBuffer();
                for (long number : numbers) {
                    FieldPosition integer = new FieldPosition(NumberFormat.INTEGER_FIELD);
                    format.format(number, line, integer).append('@').append(integer.getEndIndex()).append(' ');
                }
                format.setMaximumIntegerDigits(0);
                format.setMaximumFractionDigits(0);
                System.out.println(line + format.format(Long.MIN_VALUE));
            }
        }
    }
}
