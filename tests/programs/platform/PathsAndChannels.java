// Covers paths, channels, mappings, locks, attributes, links, walking, temporary files and the texts of failures.
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.net.URI;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.stream.Stream;

public class PathsAndChannels {
    interface Act {
        Object run() throws Exception;
    }

    static Path root;

    static void t(String label, Act act) {
        Object result;
        try {
            result = act.run();
        } catch (Exception e) {
            result = e instanceof IOException ? e : e.getClass();
        }
        System.out.println(label + ": " + String.valueOf(result).replace(root.toString(), "ROOT"));
    }

    static String text(Path path) throws IOException {
        return Files.readString(path).replace('\0', '0');
    }

    public static void main(String[] args) throws IOException {
        root = Files.createTempDirectory("paths").toRealPath();
        names();
        failures();
        streams();
        channels();
        attributes();
        if (args.length == 0) {
            links();
        }
        walking();
        workingDirectory();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
        t("gone", () -> Files.notExists(root));
    }

    static void names() {
        String[] texts = {"", "/", ".", "..", "a", "a/b/", "/a//b", "a/../..", "/../a/./b", "../a", "a/b/../c", "é/€"};
        for (String text : texts) {
            Path path = Path.of(text);
            File file = new File(text);
            t("'" + text + "'", () -> Arrays.asList(path, path.getParent(), path.getFileName(), path.getRoot(),
                    path.getNameCount(), path.normalize(), path.hashCode(), file, file.getParent(), file.hashCode()));
            StringBuilder pairs = new StringBuilder();
            for (String otherText : texts) {
                Path other = Path.of(otherText);
                pairs.append(path.resolve(other)).append(',').append(new File(file, otherText)).append(',');
                pairs.append(path.startsWith(other) ? "s" : "").append(path.endsWith(other) ? "e" : "");
                pairs.append(path.compareTo(other)).append(',');
                try {
                    pairs.append(path.relativize(other)).append(' ');
                } catch (IllegalArgumentException e) {
                    pairs.append("! ");
                }
            }
            System.out.println(pairs);
        }
        t("parts", () -> Path.of("", "a", "", "b/c", "d").subpath(1, 3) + " " + Path.of("a/b").resolveSibling("c"));
        t("no such name", () -> Path.of("a").getName(1));
        t("nul", () -> Path.of("a\0"));
        t("uri", () -> Path.of("/no such/100%#x").toUri() + " " + new File("/no such/x").toURI());
        t("from uri", () -> Path.of(URI.create("file:///a%20b/c")) + " " + root.toUri().toString().endsWith("/"));
        t("glob", () -> Stream.of("a.java", "b/a.java", "a.c", "b.h").map(Path::of)
                .filter(FileSystems.getDefault().getPathMatcher("glob:?.{java,h}")::matches).toList());
        t("type", () -> Files.probeContentType(Path.of("a.html")));
    }

    static void failures() throws IOException {
        Path file = Files.writeString(root.resolve("file"), "text");
        Path folder = Files.createDirectories(root.resolve("folder/inner")).getParent();
        t("read missing", () -> Files.readAllBytes(root.resolve("none")));
        t("stream missing", () -> new FileReader(root + "/none"));
        t("stream on directory", () -> new FileInputStream(folder.toFile()));
        t("write to directory", () -> Files.writeString(folder, ""));
        t("below a file", () -> Files.createFile(file.resolve("x")));
        t("through nothing", () -> Files.size(root.resolve("none/../file")));
        t("create twice", () -> Files.createFile(file));
        t("directory over file", () -> Files.createDirectories(file));
        t("list a file", () -> Files.list(file));
        t("delete full", () -> Files.deleteIfExists(folder));
        t("delete missing", () -> Files.deleteIfExists(root.resolve("none")));
        t("move onto full", () -> Files.move(file, folder, StandardCopyOption.REPLACE_EXISTING));
        t("move missing", () -> Files.move(root.resolve("none"), root.resolve("other")));
        t("copy onto itself", () -> Files.copy(file, root.resolve("./file")) + text(file));
        t("create without parent", () -> new File(root + "/none/x").createNewFile());
        t("read and append", () -> FileChannel.open(file, READ, APPEND));
        t("closed", () -> {
            InputStream in = new FileInputStream(file.toFile());
            in.close();
            return in.read();
        });
        t("read only", () -> {
            try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
                in.write(1);
                return "written";
            }
        });
    }

    static void streams() {
        Path big = root.resolve("big");
        byte[] bytes = new byte[100_000];
        new Random(1).nextBytes(bytes);
        t("large", () -> Arrays.equals(Files.readAllBytes(Files.write(big, bytes)), bytes));
        t("transfer", () -> {
            try (var in = new FileInputStream(big.toFile()); var out = new FileOutputStream(root + "/copy")) {
                long skipped = in.skip(10);
                out.getFD().sync();
                return skipped + " " + in.available() + " " + in.transferTo(out) + " " + in.getChannel().position();
            }
        });
        t("from a stream", () -> Files.copy(new ByteArrayInputStream(bytes), big, StandardCopyOption.REPLACE_EXISTING));
        t("text", () -> {
            Path path = root.resolve("lines.txt");
            try (PrintWriter out = new PrintWriter(path.toFile(), "UTF-8")) {
                out.print("1 é\r\n2 €\n");
            }
            try (Scanner in = new Scanner(path); Stream<String> lines = Files.lines(path)) {
                return in.nextInt() + in.next() + lines.toList();
            }
        });
        t("url", () -> {
            try (InputStream in = root.resolve("file").toUri().toURL().openStream()) {
                return new String(in.readAllBytes());
            }
        });
        t("temporary", () -> {
            File file = File.createTempFile("abc", null);
            file.deleteOnExit();
            Path moved = Files.move(Files.createTempFile(root, "x", ".y"), root.resolve("moved"));
            return file.getName().matches("abc\\d+\\.tmp") + " " + file.length() + " " + Files.size(moved);
        });
        t("delete on close", () -> {
            try (FileChannel channel = FileChannel.open(root.resolve("brief"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
                channel.write(ByteBuffer.allocate(9));
                System.out.println(channel.size());
            }
            return Files.exists(root.resolve("brief"));
        });
    }

    static void channels() throws IOException {
        Path path = root.resolve("channel");
        FileChannel channel = FileChannel.open(path, CREATE_NEW, READ, WRITE);
        ByteBuffer direct = ByteBuffer.allocateDirect(4).put("wxyz".getBytes()).flip();
        t("gather", () -> channel.write(new ByteBuffer[] {ByteBuffer.wrap("abc".getBytes()), direct}) + text(path));
        t("at", () -> channel.write(ByteBuffer.wrap("!".getBytes()), 9) + " " + channel.position() + text(path));
        t("scatter", () -> channel.position(1).read(new ByteBuffer[] {direct.clear(), ByteBuffer.allocate(20)}));
        t("end", () -> channel.read(direct.clear()) + " " + channel.read(ByteBuffer.allocate(0)));
        t("truncate", () -> channel.truncate(5).position() + " " + channel.truncate(50).size());
        t("to", () -> channel.transferTo(1, 3, Channels.newChannel(System.out)));
        t("from", () -> channel.transferFrom(Channels.newChannel(new ByteArrayInputStream("12".getBytes())), 4, 9));
        t("map", () -> {
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 2, 8);
            mapped.put(1, (byte) '#').put(7, (byte) '$');
            mapped.force();
            channel.map(FileChannel.MapMode.PRIVATE, 0, 2).put((byte) '?');
            return (char) mapped.get(0) + text(path) + channel.map(FileChannel.MapMode.READ_ONLY, 0, 4).isReadOnly();
        });
        FileLock lock = channel.lock(0, 4, false);
        t("overlap", () -> channel.tryLock(3, 4, true));
        t("beside", () -> channel.tryLock(4, 4, true).isShared() + " " + lock.isValid());
        channel.close();
        t("after close", () -> lock.isValid() + " " + channel.isOpen());
        t("closed", channel::size);
        t("append", () -> {
            try (FileChannel out = new FileOutputStream(path.toFile(), true).getChannel()) {
                return out.position() + " " + out.write(ByteBuffer.wrap("+".getBytes())) + " " + out.position();
            }
        });
        t("not writable", () -> {
            try (SeekableByteChannel in = Files.newByteChannel(path)) {
                return in.write(ByteBuffer.allocate(1));
            }
        });
    }

    static void attributes() {
        Path file = root.resolve("file");
        FileTime time = FileTime.fromMillis(1_600_000_000_123L);
        t("times", () -> {
            Files.getFileAttributeView(file, BasicFileAttributeView.class).setTimes(time, time, null);
            return new TreeMap<>(Files.readAttributes(file, "basic:size,lastModifiedTime,lastAccessTime,isOther"));
        });
        t("copied", () -> Files.getLastModifiedTime(
                Files.copy(file, root.resolve("twin"), StandardCopyOption.COPY_ATTRIBUTES)));
        t("millis", () -> file.toFile().setLastModified(1_234_567_890_987L) + " " + file.toFile().lastModified());
        t("headers", () -> {
            var connection = file.toUri().toURL().openConnection();
            return connection.getHeaderField("Last-Modified") + " " + connection.getHeaderField("content-length");
        });
        t("flags", () -> {
            Files.getFileAttributeView(file, DosFileAttributeView.class).setReadOnly(false);
            return Files.isWritable(file);
        });
        t("unknown", () -> Files.getAttribute(file, "colour"));
        t("access", () -> List.of(Files.isReadable(file), Files.isWritable(file), Files.isExecutable(file),
                Files.isExecutable(root), Files.isHidden(root.resolve(".x")), file.toFile().canWrite()));
        t("same", () -> Files.isSameFile(file, root.resolve("folder/../file")) + " " + Files.isSameFile(file, root));
    }

    static void links() {
        Path link = root.resolve("link");
        t("symbolic", () -> Files.readSymbolicLink(Files.createSymbolicLink(link, Path.of("folder/inner"))));
        t("kinds", () -> Files.isSymbolicLink(link) + " " + Files.isDirectory(link) + " "
                + Files.isDirectory(link, LinkOption.NOFOLLOW_LINKS));
        t("real", () -> link.resolve("..").toRealPath() + " " + new File(link + "/new").getCanonicalPath());
        t("absolute", () -> text(Files.createSymbolicLink(root.resolve("far"), root.resolve("file"))));
        t("hard", () -> Files.isSameFile(Files.createLink(root.resolve("hard"), root.resolve("file")),
                root.resolve("far")));
        t("no link", () -> Files.readSymbolicLink(root.resolve("file")));
        t("removed", () -> link.toFile().delete() + " " + Files.exists(root.resolve("folder/inner")));
    }

    static void walking() throws IOException {
        Path many = Files.createDirectory(root.resolve("many"));
        for (int i = 0; i < 1500; i++) {
            Files.createFile(many.resolve("n".repeat(200) + i + (i % 500 == 0 ? ".txt" : "")));
        }
        t("many", () -> new HashSet<>(List.of(many.toFile().list())).size());
        t("filtered", () -> {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(many, "*.txt")) {
                int count = 0;
                for (Path entry : entries) {
                    count += entry.startsWith(many) ? 1 : 0;
                }
                return count;
            }
        });
        t("moved tree", () -> Files.move(root.resolve("folder"), root.resolve("renamed")).toFile().list()[0]);
        List<String> visited = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                visited.add(root.relativize(directory).toString());
                return directory.equals(many) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }
        });
        t("visited", () -> new TreeSet<>(visited));
    }

    static void workingDirectory() {
        Path here = Path.of(System.getProperty("user.dir"));
        t("here", () -> here.equals(Path.of("").toAbsolutePath()) + " " + new File("").exists());
        t("out and back", () -> {
            Files.writeString(here.resolve("paths-and-channels.txt"), "found");
            Path moved = Files.move(Path.of("paths-and-channels.txt"), root.resolve("arrived"));
            return text(moved) + " " + Files.isDirectory(root.getParent().getParent());
        });
    }
}
