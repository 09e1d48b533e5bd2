import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** {@code JdkVerify JAR} runs the JDK's {@code ClassFile.verify} on each class, and prints how many it accepts. */
public class JdkVerify {
    public static void main(String[] args) throws IOException {
        ClassFile context = ClassFile.of();
        int valid = 0;
        try (ZipFile jar = new ZipFile(args[0])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")
                        && context.verify(jar.getInputStream(entry).readAllBytes()).isEmpty()) {
                    valid++;
                }
            }
        }
        System.out.println(valid + " valid");
    }
}
