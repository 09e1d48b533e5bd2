// Covers the coherence of mapped buffers with their files, POSIX attributes, interrupts, links and free space.
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.stream.Stream;
import java.util.zip.Deflater;

public class MappingsAndPermissions {
    interface Act {
        Object run() throws Exception;
    }

    static Path root;

    static void t(String label, Act act) {
        Object result;
        try {
            result = act.run();
        } catch (Exception e) {
            result = e.getClass();
        }
        System.out.println(label + ": " + String.valueOf(result).replace(root.toString(), "ROOT").replace('\0', '0'));
    }

    public static void main(String[] args) throws IOException {
        root = Files.createTempDirectory("attributes").toRealPath();
        mappings();
        permissions();
        times();
        interrupts();
        // Files in memory have no links and no disk.
        if (args.length == 0) {
            links();
            space();
        }
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    static String text(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.get(0, bytes);
        return new String(bytes);
    }

    static MappedByteBuffer map(Path path, MapMode mode, long position, long size) throws IOException {
        try (FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE)) {
            return channel.map(mode, position, size);
        }
    }

    static void mappings() throws IOException {
        Path path = Files.writeString(root.resolve("mapped"), "aaaaaaaa");
        MappedByteBuffer whole = map(path, MapMode.READ_WRITE, 0, 8);
        MappedByteBuffer tail = map(path, MapMode.READ_ONLY, 4, 4);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            t("buffer to file", () -> {
                whole.put(0, (byte) 'b');
                return file.readLine();
            });
            t("file to buffers", () -> {
                file.getChannel().write(ByteBuffer.wrap("ccc".getBytes()), 2);
                return text(whole) + " " + text(tail);
            });
            t("buffer to buffer", () -> {
                whole.slice(2, 6).asIntBuffer().put(0, 0x64646464);
                return text(tail);
            });
            t("old value again", () -> text(whole.put(2, "aa".getBytes())) + " " + Files.readString(path));
            t("shrink and grow", () -> {
                whole.put(7, (byte) 'e');
                file.setLength(5);
                file.setLength(8);
                return text(whole) + " " + text(tail) + " " + Files.readString(path);
            });
        }
        t("rewritten", () -> {
            whole.put(1, (byte) 'x');
            Files.writeString(path, "123456");
            Files.writeString(path, "78", APPEND);
            return text(whole) + " " + Files.readString(path);
        });
        t("private", () -> text(map(path, MapMode.PRIVATE, 0, 3).put((byte) 'p')) + " " + Files.readString(path));
        t("renamed", () -> {
            Path moved = Files.move(path, root.resolve("moved"));
            whole.put(0, (byte) 'r').duplicate().put(1, (byte) 's');
            return Files.readString(moved);
        });
        t("deleted", () -> {
            try (FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
                channel.map(MapMode.READ_WRITE, 1, 2).put("yz".getBytes());
                ByteBuffer read = ByteBuffer.allocate(3);
                return channel.read(read) + text(read);
            }
        });
        t("scattered", () -> {
            MappedByteBuffer large = map(path, MapMode.READ_WRITE, 3, 100_000);
            Random random = new Random(1);
            for (int i = 0; i < 500; i++) {
                large.putLong(random.nextInt(99_993), random.nextLong());
            }
            large.putLong(4092, -1).putLong(99_992, -1);
            Deflater deflater = new Deflater(0);
            deflater.setInput(new byte[9000]);
            deflater.finish();
            deflater.deflate(large.position(20_000));
            return ByteBuffer.wrap(Files.readAllBytes(path), 3, 100_000).equals(large.force().clear());
        });
    }

    static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    static FileAttribute<?> initial(String permissions) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
    }

    static void permissions() throws IOException {
        Path path = Files.createTempFile(root, null, null);
        File file = path.toFile();
        t("temporary", () -> mode(path) + " " + mode(root));
        t("initial", () -> mode(Files.createFile(root.resolve("tool"), initial("rwx------"))) + " "
                + mode(Files.createDirectories(root.resolve("a/b"), initial("rwx------")).getParent()));
        t("written though read-only", () -> {
            Path sealed = root.resolve("sealed");
            try (var channel = Files.newByteChannel(sealed, Set.of(CREATE_NEW, WRITE), initial("r--------"))) {
                return channel.write(ByteBuffer.allocate(2)) + " " + mode(sealed);
            }
        });
        t("unknown initial", () -> Files.createFile(root.resolve("no"), new FileAttribute<String>() {
            public String name() {
                return "colour";
            }

            public String value() {
                return "red";
            }
        }));
        t("copy", () -> mode(Files.copy(path, root.resolve("copy"))) + " " + mode(Files.copy(root, root.resolve("d"))));
        t("executable", () -> file.canExecute() + " " + file.setExecutable(true) + " " + Files.isExecutable(path));
        t("for all", () -> file.setReadable(true, false) + " " + file.setReadOnly() + " " + mode(path));
        t("set", () -> mode(Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-rw--w-"))));
        t("kept", () -> mode(Files.copy(path, root.resolve("twin"), StandardCopyOption.COPY_ATTRIBUTES)));
        t("by name", () -> new TreeSet<>(Files.readAttributes(path, "posix:*").keySet()) + " "
                + Files.getAttribute(Files.setAttribute(path, "unix:mode", 0640), "unix:mode") + " "
                + Files.getAttribute(path, "unix:nlink"));
        t("not in the view", () -> Files.setAttribute(path, "basic:permissions", Set.of()));
        UserPrincipalLookupService accounts = path.getFileSystem().getUserPrincipalLookupService();
        t("owner", () -> {
            UserPrincipal owner = Files.getOwner(path);
            return accounts.lookupPrincipalByName(owner.getName()).equals(Files.getOwner(Files.setOwner(path, owner)));
        });
        t("no such user", () -> accounts.lookupPrincipalByName("no such user"));
        t("missing", () -> new File(root + "/none").setWritable(true) + " " + Files.isReadable(root.resolve("none")));
        t("unpaired surrogate", () -> root.resolve("\ud800"));
    }

    static void times() throws IOException {
        Path path = Files.createFile(root.resolve("dated"));
        for (long millis : new long[] {-86_400_000L, 0, 4_000_000_000_123L}) {
            t("time", () -> Files.getLastModifiedTime(Files.setLastModifiedTime(path, FileTime.fromMillis(millis))));
        }
        t("directory forced", () -> {
            try (FileChannel directory = FileChannel.open(root)) {
                directory.force(true);
                return true;
            }
        });
    }

    static void interrupts() throws IOException {
        Path path = Files.writeString(root.resolve("interrupted"), "text");
        FileChannel reading = FileChannel.open(path);
        FileChannel locking = FileChannel.open(path, WRITE);
        Thread.currentThread().interrupt();
        t("stream", () -> Files.readString(Files.writeString(path, "more", APPEND)));
        t("read", () -> reading.read(ByteBuffer.allocate(1)));
        t("lock", locking::lock);
        t("open", () -> Thread.interrupted() + " " + reading.isOpen() + " " + locking.isOpen());
    }

    static void links() throws IOException {
        Path folder = Files.createDirectories(root.resolve("target/inner"));
        Path link = root.resolve("link");
        t("absolute", () -> Files.readSymbolicLink(Files.createSymbolicLink(link, folder)));
        t("through", () -> Files.readString(Files.writeString(link.resolve("x"), "x")) + link.toFile().list()[0]);
        t("moved", () -> Files.exists(Files.move(link.resolve("x"), link.resolve("y"))) + " " + Files.isWritable(link));
        t("time of the target", () -> {
            Files.setLastModifiedTime(link, FileTime.fromMillis(1000));
            return Files.getLastModifiedTime(folder);
        });
        t("parent", () -> link.resolve("./../inner/..").toRealPath(LinkOption.NOFOLLOW_LINKS));
    }

    static void space() {
        File folder = root.toFile();
        t("space", () -> folder.getUsableSpace() > 0 && folder.getFreeSpace() <= folder.getTotalSpace());
        t("store", () -> Files.getFileStore(root.resolve("dated")).getTotalSpace() == folder.getTotalSpace());
        t("of nothing", () -> new File(folder, "none").getTotalSpace());
    }
}
