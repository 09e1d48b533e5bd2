// Covers ZipFile, JarFile, their URLs and file system, and compression and checksums on direct buffers.
import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import java.util.stream.Stream;
import java.util.zip.*;

public class Archives {
    public static void main(String[] args) throws Exception {
        File file = File.createTempFile("archive", ".jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Built-By", "test");
        try (JarOutputStream out = new JarOutputStream(new FileOutputStream(file), manifest)) {
            for (String name : List.of("a.txt", "dir/", "dir/é.txt")) {
                out.putNextEntry(new JarEntry(name));
                out.write(name.endsWith("/") ? new byte[0] : name.repeat(1000).getBytes("UTF-8"));
            }
            out.setComment("comment");
        }
        try (ZipFile zip = new ZipFile(file)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                byte[] contents = zip.getInputStream(entry).readAllBytes();
                System.out.println(entry + " " + entry.getCrc() + " " + contents.length);
            }
            System.out.println(zip.getComment() + " " + zip.getEntry("none"));
        }
        try (JarFile jar = new JarFile(file); JarInputStream in = new JarInputStream(new FileInputStream(file))) {
            System.out.println(jar.getManifest().getMainAttributes().getValue("Built-By") + " "
                    + jar.getInputStream(jar.getJarEntry("a.txt")).read() + " " + in.getNextJarEntry());
        }
        try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(file.toPath())) {
            Files.writeString(zip.getPath("dir/new.txt"), "added");
            Files.delete(zip.getPath("a.txt"));
        }
        try (var zip = FileSystems.newFileSystem(file.toPath()); Stream<Path> all = Files.walk(zip.getPath("/"))) {
            System.out.println(all.sorted().toList() + Files.readString(zip.getPath("/dir/new.txt")));
        }
        urls(file);
        Files.writeString(file.toPath(), "no archive at all, as anyone can see");
        try {
            new ZipFile(file).close();
        } catch (ZipException e) {
            System.out.println(e.getMessage() + " " + file.delete());
        }
        directBuffers();
    }

    static void urls(File file) throws IOException {
        URL entry = URI.create("jar:" + file.toURI() + "!/dir/new.txt").toURL();
        JarURLConnection inJar = (JarURLConnection) entry.openConnection();
        inJar.setUseCaches(false);
        try (InputStream in = inJar.getInputStream()) {
            System.out.println(inJar.getEntryName() + " " + inJar.getContentLength() + " " + in.read());
        }
        Path folder = Files.createTempDirectory("urls");
        Path page = Files.writeString(folder.resolve("a b.html"), "<p>");
        for (Path path : List.of(page, folder)) {
            URLConnection connection = path.toUri().toURL().openConnection();
            try (InputStream in = connection.getInputStream()) {
                System.out.println(connection.getContentType() + " " + new String(in.readAllBytes()).trim());
            }
        }
        page = Files.move(page, folder.resolve("bare"));
        System.out.println(Files.writeString(page, "<html>").toUri().toURL().openConnection().getContentType());
        Files.delete(page);
        Files.delete(folder);
    }

    static void directBuffers() throws DataFormatException {
        ByteBuffer plain = ByteBuffer.allocateDirect(300_000);
        for (Random random = new Random(2); plain.hasRemaining(); ) {
            plain.put((byte) random.nextInt(20));
        }
        ByteBuffer packed = ByteBuffer.allocateDirect(300_000);
        Deflater deflater = new Deflater();
        deflater.setInput(plain.flip());
        deflater.finish();
        System.out.println(deflater.deflate(packed) + " " + deflater.finished());
        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        ByteBuffer back = ByteBuffer.allocateDirect(300_001);
        byte[] start = new byte[10];
        back.put(start, 0, inflater.inflate(start));
        System.out.println(inflater.inflate(back) + " " + inflater.finished() + " " + back.flip().equals(plain.flip()));
        for (Checksum checksum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            checksum.update(back.position(3));
            System.out.println(checksum.getValue());
        }
    }
}
