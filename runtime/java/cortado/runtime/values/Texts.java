package cortado.runtime.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;

/**
 * The classes that cross as strings. The compiler copies a class {@code C} in this way if it finds a method
 * {@code C parseC(String)} here. It prints one with {@code String print(C)}, or else with {@code toString}.
 */
final class Texts {
    private static final String DIGITS = "0123456789abcdef";

    private Texts() {}

    static BigDecimal parseBigDecimal(String text) {
        return new BigDecimal(text);
    }

    /** {@code fromString} would also take groups that are too short, and drop digits of those that are too long. */
    static UUID parseUUID(String text) {
        UUID id = UUID.fromString(text);
        if (!id.toString().equalsIgnoreCase(text)) {
            throw new IllegalArgumentException("Invalid UUID string: " + text);
        }
        return id;
    }

    static Duration parseDuration(String text) {
        return Duration.parse(text);
    }

    static Instant parseInstant(String text) {
        return Instant.parse(text);
    }

    static LocalDate parseLocalDate(String text) {
        return LocalDate.parse(text);
    }

    static LocalDateTime parseLocalDateTime(String text) {
        return LocalDateTime.parse(text);
    }

    static LocalTime parseLocalTime(String text) {
        return LocalTime.parse(text);
    }

    static MonthDay parseMonthDay(String text) {
        return MonthDay.parse(text);
    }

    static OffsetDateTime parseOffsetDateTime(String text) {
        return OffsetDateTime.parse(text);
    }

    static OffsetTime parseOffsetTime(String text) {
        return OffsetTime.parse(text);
    }

    static Period parsePeriod(String text) {
        return Period.parse(text);
    }

    static ZonedDateTime parseZonedDateTime(String text) {
        return ZonedDateTime.parse(text);
    }

    static ZoneId parseZoneId(String text) {
        return ZoneId.of(text);
    }

    static ZoneOffset parseZoneOffset(String text) {
        return ZoneOffset.of(text);
    }

    /** {@code Year.parse} refuses some of what {@code toString} gives. */
    static Year parseYear(String text) {
        return Year.of(Integer.parseInt(text));
    }

    static YearMonth parseYearMonth(String text) {
        return YearMonth.parse(text);
    }

    /** {@code toString} leaves out the sign that ISO 8601 and {@code parse} need before a fifth digit. */
    static String print(YearMonth month) {
        return month.getYear() > 9999 ? "+" + month : month.toString();
    }

    /** Takes lower-case hexadecimal digits, perhaps after a minus sign. Unlike decimal ones, they take linear time. */
    static BigInteger parseBigInteger(String text) {
        int start = text.charAt(0) == '-' ? 1 : 0;
        byte[] magnitude = new byte[(text.length() - start + 1) / 2];
        for (int place = 0; place < text.length() - start; place++) {
            char digit = text.charAt(text.length() - 1 - place);
            int value = digit <= '9' ? digit - '0' : digit - 'a' + 10;
            magnitude[magnitude.length - 1 - place / 2] |= (byte) (value << 4 * (place % 2));
        }
        return new BigInteger(start == 0 ? 1 : -1, magnitude);
    }

    static String print(BigInteger number) {
        StringBuilder text = new StringBuilder(number.signum() < 0 ? "-" : "");
        for (byte digits : number.abs().toByteArray()) {
            text.append(DIGITS.charAt(digits >> 4 & 15)).append(DIGITS.charAt(digits & 15));
        }
        return text.toString();
    }
}
