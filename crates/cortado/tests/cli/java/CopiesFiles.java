import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

public class CopiesFiles {
    public static void main(String[] args) {
        try (var in = new FileInputStream(args[0]); var out = new FileOutputStream(args[1])) {
            in.transferTo(out);
            System.out.println("copied");
        } catch (IOException e) {
            System.out.println(e);
        }
    }
}
