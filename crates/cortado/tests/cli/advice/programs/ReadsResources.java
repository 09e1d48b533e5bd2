import java.io.InputStream;

/** Prints the resources that it is given. */
public class ReadsResources {
    public static void main(String[] args) throws Throwable {
        for (String name : args) {
            try (InputStream in = ReadsResources.class.getClassLoader().getResourceAsStream(name)) {
                System.out.println(in.readAllBytes().length);
            }
        }
    }
}
