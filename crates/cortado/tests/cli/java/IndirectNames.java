import java.io.DataInputStream;
import java.io.InputStream;

/** Finds a resource by the start of its path, a method by a template, and a class by a binary index. */
public class IndirectNames {
    public static void main(String[] args) throws Exception {
        try (InputStream in = IndirectNames.class.getResourceAsStream("/pages/" + args[0] + ".txt")) {
            String template = new String(in.readAllBytes());
            String method = template.substring(template.indexOf('.') + 1, template.indexOf('('));
            Object subject = args[0];
            System.out.println(subject.getClass().getMethod(method).invoke(subject));
        }
        try (var index = new DataInputStream(IndirectNames.class.getResourceAsStream("plugins.dat"))) {
            System.out.println(Class.forName(index.readUTF()));
        }
    }
}
