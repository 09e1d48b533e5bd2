import java.util.ServiceLoader;
import java.util.TreeSet;
import javax.sound.sampled.spi.AudioFileWriter;

/** Makes the providers that the JDK has for a service. */
public class UsesProviders {
    public static void main(String[] args) throws Throwable {
        TreeSet<String> types = new TreeSet<>();
        for (AudioFileWriter writer : ServiceLoader.load(AudioFileWriter.class)) {
            types.add(writer.getClass().getName());
        }
        System.out.println(types);
    }
}
