import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.*;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.*;
import java.util.jar.*;

/** Does what each argument says, such as {@code copy:a:b}, and prints the result or the exception. */
public class FileSteps {
    static FileLock lock;
    static ByteBuffer mapped;

    public static void main(String[] args) {
        for (String step : args) {
            try {
                System.out.println(run(step.split(":")));
            } catch (IOException | RuntimeException e) {
                System.out.println(e);
            }
        }
    }

    static Object run(String[] words) throws IOException {
        Path path = Path.of(words.length > 1 ? words[1] : "");
        switch (words[0]) {
            case "write": return Files.writeString(path, words[2]);
            case "read": return Files.readString(path);
            case "list": return String.join(",", new TreeSet<>(List.of(path.toFile().list())));
            case "exists": return path.toFile().exists();
            case "absolute": return path.toAbsolutePath();
            case "copy": return Files.size(Files.copy(path, Path.of(words[2]), StandardCopyOption.REPLACE_EXISTING));
            case "temporary": return Files.exists(Files.createTempFile(path, null, null));
            case "date": return Files.setLastModifiedTime(path, FileTime.fromMillis(Long.parseLong(words[2])));
            case "space": return path.toFile().getFreeSpace();
            case "mode": return Files.getPosixFilePermissions(path);
            case "flags": return Files.readAttributes(path, DosFileAttributes.class).isHidden();
            case "writable": return Files.isWritable(path);
            case "leave-open": return new FileOutputStream(path.toFile()).getFD().valid();
            case "seek": return FileChannel.open(path).position(1);
            case "try-lock": return (lock = open(path).tryLock(Long.parseLong(words[2]), 2, false)) != null;
            case "lock": return (lock = open(path).lock()).isValid();
            case "unlock": lock.release(); return lock.isValid();
            case "map": return mapped = open(path).map(FileChannel.MapMode.READ_WRITE, 0, Long.parseLong(words[2]));
            case "put": return mapped.put(words[1].getBytes()).position();
            case "put-ends": return mapped.put(0, (byte) '<').put(mapped.limit() - 1, (byte) '>').position();
            case "get": return (char) mapped.get(0);
            case "jar-file": return readJarFile(path, Boolean.parseBoolean(words[2]));
            case "jar-stream": return readJarStream(path, Boolean.parseBoolean(words[2]));
            case "await-input": return System.in.read();
            case "halt": Runtime.getRuntime().halt(0); return null;
            default: throw new IllegalArgumentException(words[0]);
        }
    }

    static String readJarFile(Path path, boolean verifies) throws IOException {
        try (JarFile jar = new JarFile(path.toFile(), verifies)) {
            jar.getManifest();
            return new String(jar.getInputStream(jar.getEntry("a")).readAllBytes());
        }
    }

    static String readJarStream(Path path, boolean verifies) throws IOException {
        try (JarInputStream jar = new JarInputStream(Files.newInputStream(path), verifies)) {
            String text = "";
            while (jar.getNextEntry() != null) {
                text += new String(jar.readAllBytes());
            }
            return text;
        }
    }

    static FileChannel open(Path path) throws IOException {
        return FileChannel.open(path, CREATE, READ, WRITE);
    }
}
