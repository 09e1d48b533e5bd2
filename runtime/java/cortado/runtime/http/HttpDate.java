package cortado.runtime.http;

/** Writes times as RFC 9110 does in section 5.6.7, without linking a formatter or a calendar. */
final class HttpDate {
    /** The first day of 1970 was a Thursday. */
    private static final String WEEKDAYS = "ThuFriSatSunMonTueWed";

    /** In years that start in March, a leap day comes last. */
    private static final String MONTHS = "MarAprMayJunJulAugSepOctNovDecJanFeb";

    private static final int SECONDS_PER_DAY = 24 * 3600;
    private static final int DAYS_PER_400_YEARS = 146_097;

    /** From 1 March of the year 0. */
    private static final int DAYS_TO_1970 = 719_468;

    private static long lastSecond;
    private static String lastText;

    private HttpDate() {}

    static String now() {
        long millis = System.currentTimeMillis();
        if (lastText == null || millis / 1000 != lastSecond) {
            lastText = of(millis);
            lastSecond = millis / 1000;
        }
        return lastText;
    }

    static String of(long millis) {
        long seconds = Math.floorDiv(millis, 1000L);
        long days = Math.floorDiv(seconds, SECONDS_PER_DAY);
        int time = (int) (seconds - days * SECONDS_PER_DAY);
        // Counting in quarter days makes centuries, and the years within them, equally long.
        long quarters = 4 * (days + DAYS_TO_1970) + 3;
        int quartersInCentury = (int) Math.floorMod(quarters, (long) DAYS_PER_400_YEARS) | 3;
        int dayOfYear = quartersInCentury % 1461 / 4;
        int month = (5 * dayOfYear + 2) / 153;
        long year = 100 * Math.floorDiv(quarters, DAYS_PER_400_YEARS) + quartersInCentury / 1461 + month / 10;
        return abbreviation(WEEKDAYS, (int) Math.floorMod(days, 7L)) + ", "
                + twoDigits(dayOfYear - (153 * month + 2) / 5 + 1) + " " + abbreviation(MONTHS, month) + " " + year
                + " " + twoDigits(time / 3600) + ":" + twoDigits(time / 60 % 60) + ":" + twoDigits(time % 60) + " GMT";
    }

    private static String abbreviation(String all, int index) {
        return all.substring(3 * index, 3 * index + 3);
    }

    private static String twoDigits(int number) {
        return Integer.toString(100 + number).substring(1);
    }
}
