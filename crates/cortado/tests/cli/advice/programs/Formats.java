import java.time.LocalDate;

/** Formats with the pattern that it is given. */
public class Formats {
    public static void main(String[] args) throws Throwable {
        System.out.println(String.format(args[0], LocalDate.of(2020, 2, 3)));
    }
}
