import java.io.FileOutputStream;
import java.io.IOException;
import java.net.JarURLConnection;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a JAR with a time in each of the two forms, or reads those from the class path. */
public class DatedEntries {
    public static void main(String[] args) throws IOException {
        if (args[0].equals("write")) {
            write();
        } else {
            show("local.txt");
            show("extended.txt");
            show("epoch.txt");
        }
    }

    static void write() throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(new FileOutputStream("dated.jar"))) {
            ZipEntry local = new ZipEntry("local.txt");
            local.setTimeLocal(LocalDateTime.of(2051, 2, 3, 4, 5, 6));
            jar.putNextEntry(local);
            jar.putNextEntry(new ZipEntry("extended.txt").setLastModifiedTime(FileTime.fromMillis(1_234_567_891_000L)));
            jar.putNextEntry(new ZipEntry("epoch.txt").setLastModifiedTime(FileTime.fromMillis(0)));
        }
    }

    static void show(String name) throws IOException {
        ZipEntry entry = ((JarURLConnection) ClassLoader.getSystemResource(name).openConnection()).getJarEntry();
        System.out.println(entry.getTime() + " " + entry.getTimeLocal() + " " + entry.getLastModifiedTime());
        System.out.println(new ZipEntry(entry).getTime());
    }
}
