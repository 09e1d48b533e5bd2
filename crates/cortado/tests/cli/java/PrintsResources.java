import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.ResourceBundle;

/** Prints the resources that its arguments name. Four are asked for by constants, and others only look as if. */
public class PrintsResources {
    public static void main(String[] args) throws IOException {
        System.err.println(List.of(".env", "config", "key.pem", "/texts/", "credentials"));
        ClassLoader loader = PrintsResources.class.getClassLoader();
        System.err.println(loader.getResourceAsStream("trusted.jks") + " " + loader.getResourceAsStream(".version"));
        Class<?> computed = args.length > 0 ? PrintsResources.class : String.class;
        System.err.println(computed.getResourceAsStream("/tls/own.key"));
        if (args.length == 0) {
            System.out.println(ResourceBundle.getBundle("secrets").getString("word"));
        }
        for (String name : args) {
            try (InputStream in = loader.getResourceAsStream(name)) {
                System.out.println(new String(in.readAllBytes()).lines().findFirst().orElseThrow());
            } catch (LinkageError miss) {
                System.out.println(miss.getMessage().replaceFirst(".*build with ", ""));
            }
        }
    }
}
