package cortado.runtime.host;

import java.util.ArrayList;
import java.util.List;

/** The host's files, by their tidy paths. */
public final class HostFiles {
    /** In place of a time that is to stay as it is. */
    public static final long UNCHANGED = -1;

    private static final int MAX_LINKS = 40;
    private static final int LISTING_BYTES = 256 * 1024;
    private static final int ENTRY_HEADER = 24;

    private HostFiles() {}

    public static FileStatus status(String path, boolean followsLink) throws HostException {
        try {
            Location at = Location.of(path, Location.FIRST);
            HostException.check(WasiFiles.status(at.folder, followsLink ? 1 : 0, at.address, at.length, Memory.base()));
            return new FileStatus(Memory.base());
        } catch (HostException e) {
            if (Location.isOnTheWay(path)) {
                return new FileStatus(PathNames.normalize(WorkingDirectory.resolve(path)));
            }
            throw e;
        }
    }

    /** Null if there is no such file, or the host will not tell. */
    public static FileStatus find(String path, boolean followsLink) {
        try {
            return status(path, followsLink);
        } catch (HostException e) {
            return null;
        }
    }

    public static void setTimes(String path, boolean followsLink, long accessed, long modified) throws HostException {
        Location at = Location.of(path, Location.FIRST);
        int which = (accessed == UNCHANGED ? 0 : 1) | (modified == UNCHANGED ? 0 : 4);
        HostException.check(WasiFiles.setTimes(at.folder, followsLink ? 1 : 0, at.address, at.length,
                Math.max(accessed, 0), Math.max(modified, 0), which));
    }

    public static void createDirectory(String path) throws HostException {
        if (Location.isOnTheWay(path)) {
            throw new HostException(HostException.EXISTS);
        }
        Location at = Location.of(path, Location.FIRST);
        HostException.check(WasiFiles.createDirectory(at.folder, at.address, at.length));
    }

    /** Removes a file, a link or an empty directory. */
    public static void remove(String path) throws HostException {
        boolean isDirectory = status(path, false).isDirectory();
        Location at = Location.of(path, Location.FIRST);
        HostException.check(isDirectory
                ? WasiFiles.removeDirectory(at.folder, at.address, at.length)
                : WasiFiles.unlink(at.folder, at.address, at.length));
    }

    public static void rename(String path, String newPath) throws HostException {
        Location from = Location.of(path, Location.FIRST);
        Location to = Location.of(newPath, Location.SECOND);
        HostException.check(WasiFiles.rename(from.folder, from.address, from.length, to.folder, to.address, to.length));
    }

    public static void link(String path, String existing) throws HostException {
        Location from = Location.of(existing, Location.FIRST);
        Location to = Location.of(path, Location.SECOND);
        HostException.check(
                WasiFiles.link(from.folder, 0, from.address, from.length, to.folder, to.address, to.length));
    }

    public static void symbolicLink(String path, String target) throws HostException {
        Location at = Location.of(path, Location.FIRST);
        Location text = new Location(0, target, Location.SECOND);
        HostException.check(WasiFiles.symbolicLink(text.address, text.length, at.folder, at.address, at.length));
    }

    public static String readLink(String path) throws HostException {
        Location at = Location.of(path, Location.FIRST);
        int buffer = Memory.base() + Location.SECOND;
        HostException.check(
                WasiFiles.readLink(at.folder, at.address, at.length, buffer, Location.MAX_LENGTH, Memory.base()));
        return PathNames.tidy(Location.text(buffer, Memory.getInt(Memory.base())));
    }

    /** The absolute path with no dots and no links. Names that do not exist are kept as they are. */
    public static String canonical(String path) throws HostException {
        String done = "/";
        List<String> names = PathNames.split(WorkingDirectory.resolve(path));
        for (int links = 0; !names.isEmpty(); ) {
            String next = PathNames.normalize(PathNames.resolve(done, names.remove(0)));
            FileStatus status = find(next, false);
            if (status == null || !status.isLink()) {
                done = next;
            } else if (++links > MAX_LINKS) {
                throw new HostException(HostException.LOOP);
            } else {
                String target = readLink(next);
                done = PathNames.isAbsolute(target) ? "/" : done;
                names.addAll(0, PathNames.split(target));
            }
        }
        return done;
    }

    /** The names in a directory, without the dots. */
    public static List<String> list(String path) throws HostException {
        int directory = OpenFile.openDirectory(path);
        try {
            Memory.ensureScratch(LISTING_BYTES + 8);
            List<String> names = new ArrayList<>();
            int buffer = Memory.base() + 8;
            long cookie = 0;
            for (int used = LISTING_BYTES; used == LISTING_BYTES; ) {
                HostException.check(WasiFiles.readDirectory(directory, buffer, LISTING_BYTES, cookie, Memory.base()));
                used = Memory.getInt(Memory.base());
                cookie = readEntries(buffer, buffer + used, names);
            }
            return names;
        } finally {
            WasiFiles.close(directory);
        }
    }

    /** Gives the cookie that follows the last entry that is whole. */
    private static long readEntries(int entry, int end, List<String> names) {
        long cookie = 0;
        while (entry + ENTRY_HEADER <= end && entry + ENTRY_HEADER + Memory.getInt(entry + 16) <= end) {
            int length = Memory.getInt(entry + 16);
            String name = Location.text(entry + ENTRY_HEADER, length);
            if (!name.equals(".") && !name.equals("..")) {
                names.add(name);
            }
            cookie = Memory.getLong(entry);
            entry += ENTRY_HEADER + length;
        }
        return cookie;
    }
}
