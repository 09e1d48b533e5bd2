import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Prints what it is given: arguments, a variable, properties, the assertion status, and its input. */
public class Surroundings {
    public static void main(String[] args) throws IOException {
        System.out.println(List.of(args));
        System.out.println(System.getenv("GREETING") + " " + System.getenv("CORTADO_UNSET"));
        for (String key : List.of("colour", "flag", "unset")) {
            System.out.println(key + "=" + System.getProperty(key));
        }
        try {
            assert args.length < 0 : "checked";
        } catch (AssertionError e) {
            System.out.println(e.getMessage());
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(line.length() + " " + line);
        }
    }
}
