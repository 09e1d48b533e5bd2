// Date formats are compared in a program that never asks for the name of a time zone.
import java.text.DateFormatSymbols;
import java.text.SimpleDateFormat;
import java.util.*;

public class EqualDateFormats {
    public static void main(String[] args) {
        SimpleDateFormat year = new SimpleDateFormat("yyyy", Locale.US);
        System.out.println(year.equals(new SimpleDateFormat("yyyy", Locale.US)) + " " + year.equals(year.clone()));

        DateFormatSymbols plain = new DateFormatSymbols(Locale.US);
        DateFormatSymbols changed = new DateFormatSymbols(Locale.US);
        changed.setAmPmStrings(new String[] {"early", "late"});
        System.out.println(year.equals(new SimpleDateFormat("yyyy", changed)) + " " + plain.equals(null));
        System.out.println(new HashSet<>(List.of(plain, changed, DateFormatSymbols.getInstance(Locale.US))).size());
    }
}
